"""The drill's hands over HTTP."""

import json
from dataclasses import asdict
from random import Random

import pytest

from charlie.api.blackjack.past_rounds import PastMistake
from charlie.blackjack.coaching.drills import CLOSE_CALL, missed_hands
from charlie.blackjack.coaching.prices import prices
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import PRESETS, Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.protocol.drills import MissedHand
from charlie.blackjack.solver.api import solve_hand
from tests.support.server import Server
from tests.support.tables import table


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("drills"), table("main")) as running:
        running.http.timeout = 180  # The first hand may compile the solver.
        yield running


def deal(server, **query):
    return server.http.get("/drills/hand", params=query)


@pytest.mark.parametrize("preset", PRESETS)
def test_each_kind_deals_what_it_says(server, preset):
    for _ in range(5):
        pair, soft, close = (
            deal(server, preset=preset, kind=kind).json() for kind in ("pairs", "soft", "close")
        )
        assert Hand.of(pair["cards"]).is_pair
        assert "split" in pair["evs"]
        assert Hand.of(soft["cards"]).soft
        *_, second, first = sorted(close["evs"].values())
        assert first - second <= CLOSE_CALL
        assert close["evs"][close["best"]] == first


def test_a_named_hand_has_the_solvers_prices(server):
    hand = deal(server, preset="vegas", cards="K 6", upcard="T").json()
    assert Hand.of(hand["cards"]).total == 16
    assert hand["evs"] == pytest.approx(solve_hand("T 6", "T", Rules.preset("vegas")).actions)
    assert (hand["best"], hand["by_chart"]) == ("surrender", "surrender")
    assert hand["chart"]["hard"]["16"]["T"] == "Rh"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"preset": "moon"}, "moon"),
        ({"preset": "2D H17"}, "unknown preset"),
        ({"kind": "easy"}, "kind"),
        ({"cards": "T 6"}, "go together"),
        ({"cards": "T X", "upcard": "5"}, "not a card"),
        ({"rules": '{"decks": 2}'}, "need cards and upcard"),
        ({"cards": "T 6", "upcard": "5", "rules": "decks=2"}, "JSON"),
        ({"cards": "T 6", "upcard": "5", "rules": "[]"}, "rules"),
        ({"cards": "T 6", "upcard": "5", "rules": '{"decks": 9}'}, "decks"),
        ({"cards": "T 6", "upcard": "5", "offered": ["hit", "split"]}, "not offered split"),
        ({"cards": "T 6", "upcard": "5", "offered": ["hit"]}, "no decision"),
        ({"cards": "", "upcard": "5"}, "no decision"),
        ({"cards": "A K", "upcard": "5"}, "no decision"),
        ({"cards": "T T T", "upcard": "5"}, "no decision"),
        ({"preset": "charlie", "cards": "2 2 2 2 2 2", "upcard": "5"}, "no decision"),
        ({"preset": "single-deck", "cards": "2 2 2 2", "upcard": "2"}, "no decision"),
    ],
)
def test_a_bad_request_names_its_cause(server, query, cause):
    response = deal(server, **query)
    assert response.is_client_error
    assert cause in response.json()["error"]["message"]


def test_mistakes_need_an_account(server):
    assert server.http.get("/drills/mistakes").status_code == 401


def mistake(rules, cards, upcard, offered, cost=0.1, from_split=False):
    hand, actions = Hand.of(cards, from_split=from_split), tuple(map(Action, offered.split()))
    return PastMistake(Turn(rules, (), 0, Random(0), hand, Card(upcard), actions, 1, (hand,)), cost)


def test_mistakes_are_grouped_by_value_rules_and_offers():
    vegas, every_play = Rules.preset("vegas", decks=8), "hit stand double surrender"
    mistakes = [
        mistake(Rules(), "As 7d", "9c", "hit stand double", 0.08),
        mistake(vegas, "Kh 6s", "Qd", every_play, 0.05),
        mistake(vegas.replace(penetration=0.5), "6c Td", "Js", every_play, 0.05),
        mistake(Rules(), "As 7d", "9c", "hit stand", 0.01),
    ]
    assert missed_hands(mistakes) == [
        MissedHand("vegas", "6 T", "T", 2, {"decks": 8}),
        MissedHand("classic", "7 A", "9", 1),
        MissedHand("classic", "7 A", "9", 1, offered=["hit", "stand"]),
    ]


@pytest.mark.parametrize(
    ("rules", "cards", "upcard", "offered", "from_split", "best"),
    [
        (Rules(surrender="late"), "T 6", "T", "hit stand double surrender", False, "surrender"),
        (Rules(), "6 5", "6", "hit stand", False, "hit"),
        (Rules.preset("vegas"), "8 8", "T", "hit stand double", True, "hit"),
        (Rules.preset("single-deck"), "8 3", "6", "hit stand", True, "hit"),
        (Rules.preset("vegas"), "A A", "6", "stand split", True, "split"),
        (Rules.preset("charlie"), "T A", "6", "hit stand double", True, "stand"),
    ],
)
def test_a_mistake_is_dealt_again_as_it_was(
    server, rules, cards, upcard, offered, from_split, best
):
    made = mistake(rules, cards, upcard, offered, from_split=from_split)
    [missed] = missed_hands([made])
    hand = deal(server, **asdict(missed) | {"rules": json.dumps(missed.rules)}).json()
    assert hand["rules"] == rules.to_dict()
    assert hand["evs"] == prices(rules, made.turn.hand, made.turn.upcard, made.turn.actions)
    assert hand["best"] == best
