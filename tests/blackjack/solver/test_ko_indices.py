"""Knock-Out's shipped indices are the solver's."""

import json
import re
from random import Random

import pytest

import charlie
from charlie import Action, Rules
from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.solver.ko_indices import derive
from charlie.blackjack.strategy.systems import KO_INDICES, knock_out, knock_out_key
from tests.support.manual import PAGES

SHIPPED = json.loads(KO_INDICES.read_bytes())


@pytest.mark.parametrize("rules", [Rules(), Rules(decks=1, hit_soft_17=True)], ids=knock_out_key)
def test_the_shipped_indices_are_derived_and_played(rules):
    derived, system = derive(rules), knock_out(rules)
    assert derived == SHIPPED[knock_out_key(rules)], "run `make indices`"
    assert [[p.value, p.upcard, p.action, p.index] for p in system.plays] == derived["plays"]
    assert system.insure_at == derived["insure_at"]


@pytest.mark.parametrize(
    ("cards", "upcard", "action"), [("T 2", "3", Action.STAND), ("5 4", "2", Action.DOUBLE)]
)
def test_an_index_is_where_the_play_turns_in_shuffled_shoes(cards, upcard, action):
    rules, random = Rules(), Random(1)
    system, total = knock_out(rules), charlie.Hand.of(cards).total
    (index,) = [p.index for p in system.plays if (p.value, p.upcard) == (total, upcard)]
    shown = [card.value - 1 for card in charlie.parse_cards(f"{cards} {upcard}")]
    rest = [rank for rank, n in enumerate(full_shoe(6)) for _ in range(n - shown.count(rank))]
    gains = {index - 3: [], index + 2: []}
    while min(map(len, gains.values())) < 120:
        gone = random.sample(rest, random.randrange(rules.cut_card))
        count = system.count.initial + sum(system.count.tags[rank] for rank in gone + shown)
        if count in gains:
            shoe = [n - gone.count(rank) for rank, n in enumerate(full_shoe(6))]
            evs = charlie.solve_hand(cards, upcard, rules, shoe).actions
            gains[count].append(evs[action] - evs[Action.HIT])
    assert sum(gains[index - 3]) < 0 < sum(gains[index + 2])


def test_the_manual_gives_the_indices_for_six_decks():
    section = PAGES["counting.md"].partition("## Knock-Out")[2].partition("\n## ")[0]
    for game in ("6 S17", "6 H17"):
        (row,) = re.findall(rf"^\| {game[2:]} \|.*", section, re.MULTILINE)
        listed = [list(play) for play in re.findall(r"(\d+) v (\w) ([+-]?\d+)", row)]
        assert listed == [[str(t), up, f"{i:+}"] for t, up, _, i in SHIPPED[game]["plays"]]
