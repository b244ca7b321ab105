"""The drill's hands over HTTP."""

import pytest

from charlie.game.hand import Hand
from charlie.game.rules import PRESETS, Rules
from charlie.house.drills import CLOSE_CALL, missed_hands
from charlie.house.history import PastMistake
from charlie.protocol.drills import MissedHand
from charlie.solver.api import solve_hand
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
        ({"kind": "easy"}, "kind"),
        ({"cards": "T 6"}, "go together"),
        ({"cards": "T X", "upcard": "5"}, "not a card"),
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


def test_mistakes_are_grouped_by_value_under_the_nearest_preset():
    vegas = Rules.preset("vegas", decks=8)
    mistakes = [
        PastMistake(Rules(), "As 7d", "9c", 0.08),
        PastMistake(vegas, "Kh 6s", "Qd", 0.05),
        PastMistake(vegas, "6c Td", "Js", 0.05),
        PastMistake(Rules(charlie_cards=7), "2 2 2 2 3 3", "5", 0.5),
    ]
    assert missed_hands(mistakes) == [
        MissedHand("vegas", "6 T", "T", 2),
        MissedHand("classic", "7 A", "9", 1),
    ]
