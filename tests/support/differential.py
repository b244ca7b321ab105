"""The kernel beside the round object, on identical cards, under random rules and playbooks."""

from collections import Counter
from dataclasses import astuple, dataclass, replace
from functools import cache
from random import Random

import pytest

from charlie import Chart, Count, Playbook, Rules, Shoe
from charlie.blackjack.analysis.tally import LuckFreeTally
from charlie.blackjack.game.rules import CHOICES, HOLE_CARD_FOR
from charlie.blackjack.kernel.table import KernelTable
from charlie.blackjack.plugins.first_cards import first_cards_table
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.chunks import Chunk
from charlie.blackjack.simulator.engine import HeadlessTable
from charlie.blackjack.simulator.recording import given_playbooks
from charlie.blackjack.simulator.setup import RunPlugins, Setup

MIN_BET, MAX_BET = 3, 99
# Tables with the rules that no preset has.
LATER_RULES = [
    {"dealer_22": "push", "hole_card": "none", "surrender": "early-ten"},
    {
        "hole_card": "none",
        "surrender": "late",
        "dealer_blackjack_takes": "original",
        "charlie_cards": 5,
    },
]


class KernelsCards(Shoe):
    """Deals the kernel's cards, but shuffles and runs out by itself, and must hold each card."""

    def __init__(self, cards, suited):
        self.cards = cards
        self.kind = (lambda card: card) if suited else (lambda card: card.value)
        self.refills = 0

    def shuffle(self, cards, rules, random):
        self.held = Counter(map(self.kind, cards))
        self.left = len(cards)
        self.behind_cut_card = self.left - rules.cut_card
        self.refills += self.left < rules.decks * 52

    def draw(self):
        if not self.left:
            return None
        card = next(self.cards)
        assert self.held[self.kind(card)], "the kernel dealt a card that the shoe does not hold"
        self.held[self.kind(card)] -= 1
        self.left -= 1
        return card

    def wants_shuffle(self):
        return self.left <= self.behind_cut_card


@dataclass
class Compared:
    rounds: int
    voids: int
    refills: int


def random_rules(random):
    values = {key: random.choice(choices) for key, choices in CHOICES.items()}
    values["decks"] = random.choice([1, 1, 2, values["decks"]])
    values["penetration"] = random.choice([0, 0.3, 0.75, 0.95, 0.95])
    values["hole_card"] = HOLE_CARD_FOR.get(values["surrender"], values["hole_card"])
    for key in ("blackjack_pays", "charlie_pays"):
        values[key] = random.choice(["1:1", "6:5", "3:2", "7:3", "3:1"])
    return Rules(**values)


def random_chart(random):
    codes = ["H", "H", "H", "S", "S", "Dh", "Ds", "Rh", "Rs"]

    def rows(keys, extra=()):
        return {key: random.choices([*codes, *extra], k=10) for key in keys}

    by_cards = [("hard", random.randint(12, 20), n) for n in range(2, 8)] + [("soft", 19, 4)]
    pairs = rows(range(1, 11), ["P"] * 12 + ["Rp"])
    return Chart.of(rows(range(4, 22)), rows(range(12, 22)), pairs, rows(by_cards))


def random_playbook(random, rules, registry):
    name = random.choice(
        ["hi-lo:spread=12", "ko", "hi-lo:sit_out_below=-1", "b9", None, None, None]
    )
    if name:
        return registry.create_bot(name).playbook(rules, MIN_BET, MAX_BET)
    tags = [random.randint(-4, 4) / 2 for _ in range(10)]
    counts = random.sample(range(-6, 7), 3)
    return Playbook(
        chart=random_chart(random),
        count=Count(tags, random.randint(-4, 4) / 2, random.random() < 0.7),
        charts_from={count: random_chart(random) for count in counts[: random.randint(0, 3)]},
        ramp={
            count: random.choice([0, 3, 7, 7, 25, 99]) for count in counts[: random.randint(0, 3)]
        },
        insure_at=random.choice([None, -64, 1]),
    )


def with_habits(random, playbook, most_boxes):
    """The playbook, played as a person might."""
    count = replace(
        playbook.count,
        card_tags=random.choice([{}, {"7h": 1, "7d": 1, "Qs": -1.5}]),
        deck_estimate=random.choice([0, 0.25, 0.5, 1]),
        rounding=random.choice(["floor", "truncate", "round"]),
        ace_side_count=random.choice([0, 1, 1.5]),
    )
    return replace(
        playbook,
        count=count,
        boxes={n: random.randint(1, most_boxes) for n in random.sample(range(-3, 4), 2)},
        enter_at=random.choice([None, None, 1]),
        leave_below=random.choice([None, None, -1]),
        side_bets_from=random.choice([None, 1]),
        error_rate=random.choice([0, 0.2]),
    )


def compare(rules, playbooks, rounds, seed, registry, side_bets=None, luck_free=False):
    """Assert that every round's cents agree, and then every sum."""
    side_bets = side_bets or {}
    tables = {name: (table_of(name, registry), chips) for name, chips in side_bets.items()}
    kernel = KernelTable(rules, playbooks, MIN_BET, tables, luck_free=luck_free)
    trace = kernel.trace(rounds, seed)
    shoe = KernelsCards(trace.cards, side_bets or any(p.count.card_tags for p in playbooks))
    bots = given_playbooks(playbooks, seed)
    setup = Setup(rules, bots, shoe, side_bets, [], MIN_BET, MAX_BET, luck_free=luck_free)
    table = HeadlessTable(setup, RunPlugins(registry), Chunk(seed, 0, rounds, 1, 0))
    for number, expected in enumerate(trace.nets.cumsum(axis=0).tolist()):
        table.play(1)
        assert [seat.net_cents for seat in table.seats] == expected, f"round {number}, {rules}"
    assert next(shoe.cards, None) is None
    tallies, voids = table.take_tallies()
    compiled, compiled_voids = kernel.play(rounds, seed)
    for theirs, ours in zip(table.luck_free_tallies(), compiled, strict=False):
        assert astuple(ours.luck_free.by_bets) == pytest.approx(astuple(theirs.by_bets))
        assert ours.luck_free.luck_by_count == pytest.approx(theirs.luck_by_count, abs=1e-6)
        ours.luck_free = LuckFreeTally()
    assert (compiled, compiled_voids) == (tallies, voids)
    return Compared(rounds, voids, shoe.refills)


@cache
def table_of(side_bet, registry):
    return first_cards_table(registry.create_side_bet(side_bet), Rules())


def compare_at_random(seed, rounds, registry=None):
    random, registry = Random(seed), registry or BlackjackRegistry.discover()
    rules = random_rules(random)
    seats = random.choice([1, 1, 1, 2, 3, 5, 7])
    playbooks = [random_playbook(random, rules, registry) for _ in range(seats)]
    return compare(rules, playbooks, rounds, seed, registry)


def compare_half_a_million(seeds):
    """Fifty seeds' tables. Two test files each call this, so that they can run side by side."""
    registry = BlackjackRegistry.discover()
    compared = [compare_at_random(seed, 10_000, registry) for seed in seeds]
    assert sum(each.rounds for each in compared) == 500_000
    assert sum(each.refills for each in compared) > 500
