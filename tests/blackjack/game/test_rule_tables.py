"""What the kernel and the solver assume of the rules, held against the round's own functions."""

from itertools import product

import pytest

import charlie
from charlie import Outcome, Rules
from charlie.blackjack.game import rule_tables as module
from charlie.blackjack.game.rule_tables import (
    BUSTED,
    CHARLIE,
    DEALER_BLACKJACK,
    DEALER_BUST,
    DEALER_ENDINGS,
    DOUBLED,
    WAITING,
    UnsupportedRules,
    offers,
    rule_tables,
    settle_endings,
)
from charlie.blackjack.game.rules import CHOICES, HOLE_CARD_FOR, RULE_KEYS
from charlie.blackjack.game.settlement import settle_box
from charlie.blackjack.game.stakes import HandInPlay, Stake
from charlie.blackjack.kernel.game import compile_rules


def with_one_change(key, value):
    hole_card = HOLE_CARD_FOR.get(value, "none")
    return Rules(**{"hole_card": hole_card, "charlie_cards": 5, key: value})


EVERY_VALUE = {with_one_change(key, value) for key, values in CHOICES.items() for value in values}
every_value = pytest.mark.parametrize("rules", sorted(EVERY_VALUE, key=str), ids=Rules.describe)


def test_every_rule_is_tabulated():
    assert set(RULE_KEYS) == module.TABULATED_RULES


@every_value
def test_the_tables_pay_a_box_as_the_round_does(rules):
    tables = rule_tables(rules)
    endings = [BUSTED, DOUBLED + BUSTED, CHARLIE, WAITING, WAITING + 5, DOUBLED + WAITING + 3]
    for box, dealer in product(product(endings, repeat=3), range(DEALER_ENDINGS)):
        expected, table = [], tables.pays
        for ending in box:
            expected.append((tables.outcomes[ending][dealer], table[ending][dealer] * 100))
            if tables.pays[ending][dealer] != tables.extra_pays[ending][dealer]:
                assert dealer == DEALER_BLACKJACK
                table = tables.extra_pays
        assert settle_endings(rules, box, dealer, 100) == expected


@every_value
def test_the_cases_that_share_an_entry_are_paid_alike(rules):
    tables = rule_tables(rules)
    for total, dealer_total in product(range(4, 22), range(23, 27)):
        hand = HandInPlay(0, 100)
        hand.total = total
        box = Stake(0, 1)
        box.hands.append(hand)
        cents = settle_box(box, dealer_total, False, rules)
        assert cents == 100 * tables.pays[WAITING + max(total - 16, 0)][DEALER_BUST]
    # The dealer does not draw against a closed hand, so only a blackjack can matter to it.
    for pays in tables.pays[:WAITING]:
        assert len({*pays[:DEALER_BLACKJACK], *pays[DEALER_BLACKJACK + 1 :]}) == 1


@every_value
def test_whether_a_hand_has_a_choice_does_not_depend_on_the_upcard(rules):
    for ranks, hands in product(product(range(10), repeat=2), (1, 2)):
        assert len({bool(offers(rules, ranks, upcard, hands)) for upcard in range(10)}) == 1


@pytest.mark.parametrize("engine", [charlie.solve_edge, charlie.solve_dealer, compile_rules])
def test_a_rule_that_is_not_tabulated_is_refused_by_name(monkeypatch, engine):
    monkeypatch.setattr(module, "TABULATED_RULES", module.TABULATED_RULES - {"dealer_22"})
    never_tabulated = Rules(dealer_22="push", penetration=0.123)
    with pytest.raises(UnsupportedRules, match="cannot play by dealer_22 = push"):
        engine(never_tabulated)


def test_the_dealers_22_is_shown_apart_only_where_it_pushes():
    usual = charlie.solve_dealer(upcard="6")["6"]
    pushing = charlie.solve_dealer({"dealer_22": "push"}, upcard="6")["6"]
    assert "22" not in usual
    assert pushing["22"] > 0.08
    assert pushing["22"] + pushing["bust"] == pytest.approx(usual["bust"])
    graph = charlie.solve_graph("T 9", "6", {"dealer_22": "push"})
    [stand] = [move for move in graph.nodes[graph.root].moves if move.action == "stand"]
    assert {edge.label: edge.to for edge in stand.edges}["dealer 22"] == Outcome.PUSH
