"""The compiled kernel against the round object, the solver and chance."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
import pytest

import charlie
from charlie import Chart, Playbook, Rules
from charlie.blackjack.game.rules import PRESETS
from charlie.blackjack.kernel.shoe import DUE, begin_round, new_shoe, next_random, random_state
from charlie.blackjack.kernel.table import KernelTable, kernel_obstacle
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.solver.compiled import compiled
from charlie.blackjack.strategy.counts import ROUNDINGS
from tests.support.differential import (
    LATER_RULES,
    compare,
    random_playbook,
    random_rules,
    with_habits,
)

GREEDY = Chart.of(
    dict.fromkeys(range(4, 22), ["H"] * 10),
    dict.fromkeys(range(12, 22), ["H"] * 10),
    dict.fromkeys(range(1, 11), ["P"] * 10),
)


@pytest.fixture(scope="module")
def registry():
    return BlackjackRegistry.discover()


def test_void_rounds_agree_too(registry):
    rules = Rules(decks=1, penetration=0, resplit_aces=True, hit_split_aces=True)
    assert compare(rules, [Playbook(GREEDY)] * 7, 5000, 1, registry).voids > 0


@pytest.mark.parametrize("seed", range(24))
def test_habits_boxes_side_bets_and_luck_agree_with_the_round(registry, seed):
    random = Random(seed)
    rules, boxes = random_rules(random), random.choice([[1], [1], [3], [3, 3], [2, 1, 3, 1]])
    playbooks = [with_habits(random, random_playbook(random, rules, registry), n) for n in boxes]
    sides = random.choice([{}, {}, {"21+3": 3, "lucky-ladies": 7}])
    assert compare(rules, playbooks, 1200, seed, registry, sides, luck_free=seed % 2).rounds


@pytest.mark.parametrize("seed", range(12))
def test_the_shortcut_plays_the_same_rounds_as_the_whole_loop(registry, monkeypatch, seed):
    random = Random(seed)
    rules = random_rules(random)
    playbook = random_playbook(random, rules, registry)
    judged = {"deck_estimate": [0, 0.5][seed % 2], "rounding": ROUNDINGS[seed % 3]}
    table = KernelTable(rules, [replace(playbook, count=replace(playbook.count, **judged))], 3)
    plainly = table.play(100_001, seed)
    monkeypatch.setattr("charlie.blackjack.kernel.table.ROUNDS_WORTH_THE_SHORTCUT", 0)
    assert table.play(100_001, seed) == plainly


def test_sums_of_the_largest_bets_stay_exact():
    playbook = Playbook(GREEDY, boxes={-64: 3})
    [small], [large] = (KernelTable(Rules(), [playbook], n).play(5000, 1)[0] for n in (2, 10**9))
    assert large.total.net_squared == small.total.net_squared * (10**9 // 2) ** 2


@pytest.mark.parametrize("rounds", [1, 104, 105, 106, 107])
def test_short_runs_play_exactly_their_rounds(registry, rounds):
    playbook = registry.create_bot("basic").playbook(Rules(decks=8), 5, 500)
    assert compare(Rules(decks=8, penetration=0.95), [playbook], rounds, 1, registry).rounds


@pytest.mark.parametrize("changes", [*PRESETS.values(), *LATER_RULES], ids=str)
def test_off_the_top_it_finds_the_solvers_ev(changes):
    rules = Rules(**changes).replace(penetration=0)
    chart = charlie.solve_chart(rules)
    [tally], _ = KernelTable(rules, [Playbook(chart)], 10).play(20_000_000, 1)
    assert abs(tally.total.ev - charlie.score_chart(chart, rules).ev) < 4 * tally.total.se


def test_a_chart_with_rows_for_very_long_hands_is_left_to_the_event_engine():
    long_hands = Chart.of(GREEDY.hard, GREEDY.soft, by_cards={("hard", 17, 9): ["S"] * 10})
    assert "8 cards or more" in kernel_obstacle(Playbook(long_hands))


@compiled
def random_words(state, count):
    a, b, c, counter = state
    words = np.empty(count, np.uint64)
    for index in range(count):
        words[index], a, b, c, counter = next_random(a, b, c, counter)
    return words


@compiled
def shuffles(shoe, count):
    orders = np.empty((count, len(shoe.cards)), np.uint8)
    for index in range(count):
        # Starting from order each time, so that earlier shuffles cannot hide a bias.
        for place in range(len(shoe.cards)):
            shoe.cards[place] = place
        shoe.marks[DUE] = 0
        begin_round(shoe, 0)
        for place in range(len(shoe.cards)):
            orders[index, place] = shoe.cards[place]
    return orders


def shuffled(cards, count):
    shoe = new_shoe(Rules(decks=1), 1)._replace(cards=np.zeros(cards, np.uint8), cut_card=cards)
    return shuffles(shoe, count)


def assert_uniform(counts, freedom):
    expected = counts.mean()
    chi_squared = ((counts - expected) ** 2 / expected).sum()
    assert abs(chi_squared - freedom) < 5 * (2 * freedom) ** 0.5


def test_the_generator_is_sfc64():
    reference = np.random.SFC64()
    reference.state = reference.state | {"state": {"state": random_state("seed")}}
    assert random_words(random_state("seed"), 100).tolist() == reference.random_raw(100).tolist()


@pytest.mark.parametrize("cards", [5, 6])
def test_every_order_of_a_few_cards_is_as_likely(cards):
    found = Counter(map(bytes, shuffled(cards, 200_000)))
    counts = np.array([found[bytes(order)] for order in permutations(range(cards))])
    assert_uniform(counts, len(counts) - 1)


def test_every_card_of_a_deck_is_as_likely_in_every_place():
    orders = shuffled(52, 200_000)
    assert_uniform(np.array([np.bincount(column, minlength=52) for column in orders.T]), 51 * 52)
