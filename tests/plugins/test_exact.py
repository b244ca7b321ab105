from random import Random

import pytest

import charlie
from charlie import Action, Card, Hand, Rules, Turn, parse_cards
from charlie.blackjack.game.actions import INSURANCE_ACTIONS
from charlie_plugins.exact import ExactAdvisor, ExactBot
from tests.support.client import Client
from tests.support.server import Server
from tests.support.tables import table

ONE_DECK = Rules(decks=1)
PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE)


def turn(cards, upcard, actions, *, gone="", others=(), bankroll=10**6, rules=ONE_DECK):
    hands = tuple(Hand.of(held, from_split=bool(others)) for held in (cards, *others))
    seen = parse_cards(" ".join([gone, upcard, cards, *others]))
    return Turn(rules, seen, bankroll, Random(0), hands[0], Card(upcard), actions, 10, hands)


def test_the_cards_seen_change_the_play_and_its_price():
    fresh = ExactAdvisor().advise(turn("T 6", "T", PLAYS))
    depleted = ExactAdvisor().advise(turn("T 6", "T", PLAYS, gone="5 5 5 4 4"))
    assert (fresh.action, depleted.action) == (Action.HIT, Action.STAND)
    shoe = [4, 4, 4, 2, 1, 4, 4, 4, 4, 16]
    assert depleted.evs == pytest.approx(charlie.solve_hand("T 6", "T", ONE_DECK, shoe).actions)


def test_insurance_is_taken_when_over_a_third_of_the_unseen_are_tens():
    assert not ExactBot().insure(turn("5 6", "A", INSURANCE_ACTIONS, gone="2"))
    rich = turn("5 6", "A", INSURANCE_ACTIONS, gone="2 3")
    assert ExactBot().insure(rich)
    assert ExactAdvisor().advise(rich).evs["insure"] == pytest.approx(16 / 47 - 0.5 * 31 / 47)


def test_after_a_split_the_other_hand_counts_and_21_is_no_blackjack():
    rules = Rules(decks=1, charlie_cards=5)
    advice = ExactAdvisor().advise(turn("T A", "6", PLAYS, others=["T"], rules=rules))
    assert advice.evs["stand"] < 1
    advice = ExactAdvisor().advise(turn("8 3", "6", PLAYS, others=["8 T"]))
    shoe = [4, 4, 4, 4, 4, 4, 4, 3, 4, 15]
    assert advice.evs == pytest.approx(charlie.solve_hand("8 3", "6", ONE_DECK, shoe).actions)


def test_a_split_is_priced_for_the_hands_that_the_bankroll_covers():
    advice = ExactAdvisor().advise(turn("8 8", "6", (*PLAYS, Action.SPLIT), bankroll=1500))
    two_hands = charlie.solve_hand("8 8", "6", ONE_DECK.replace(max_hands=2))
    assert advice.evs == pytest.approx(two_hands.actions)


def test_it_plays_to_the_last_card_of_a_crowded_shoe():
    rules = Rules(decks=1, penetration=0.95, resplit_aces=True)
    result = charlie.simulate(["exact"] * 7, rounds=150, rules=rules, seed=1)
    assert all(abs(seat.ev) < 5 * seat.se for seat in result.seats)


def test_advice_at_a_live_table_has_prices(tmp_path):
    with Server(tmp_path, table("main", "T T 6 7", advisor="exact", turn_seconds=120)) as server:
        player = Client.seated(server, "main")
        player.bet()
        player.send("advise", hand_id=player.my_turn()["hand_id"])
        assert player.until("advice")["evs"] == pytest.approx(
            charlie.solve_hand("T 6", "T").actions
        )
