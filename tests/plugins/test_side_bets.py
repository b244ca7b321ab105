import json
from collections import Counter
from itertools import product
from math import perm, prod
from pathlib import Path

import pytest

from charlie import FinishedRound, Hand, Rules
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.plugins.calls import judge_side_bet
from charlie.blackjack.plugins.registry import BlackjackRegistry

REFERENCE = Path(__file__).parents[1] / "data" / "reference" / "side-bets.jsonl"
CASES = [json.loads(line) for line in REFERENCE.read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_ev_by_enumeration(case):
    side_bet, rules = BlackjackRegistry.discover().create_side_bet(case["name"]), Rules()
    dealers = {card: Hand.of([card]) for card in DECK}
    net_by_copies = Counter()
    for cards in product(DECK, repeat=3):
        round_ = FinishedRound(rules, cards[:2], (), (), dealers[cards[2]])
        net_by_copies[len(set(cards))] += judge_side_bet(side_bet, round_, 1).net_cents
    copies = {1: [3], 2: [2, 1], 3: [1, 1, 1]}
    for decks, expected in case["ev_by_decks"].items():
        net = sum(
            cents * prod(perm(int(decks), n) for n in copies[distinct])
            for distinct, cents in net_by_copies.items()
        )
        assert net / 100 / perm(52 * int(decks), 3) == pytest.approx(expected, abs=1e-9)
