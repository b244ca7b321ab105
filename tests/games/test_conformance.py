"""The conformance test passes sound games, and names each way to break the contract."""

import pytest

from charlie import CharlieError
from charlie.games import check_game
from tests.support.three_card import game_with

FOLD = "self.pay(other, seat, self.ante)"
DEAL = "yield games.held_face_down(seat, [card])"
SHOW = "games.held_face_up(seat, [card])"


@pytest.mark.parametrize(
    "settings", [{}, {"preset": "european"}, {"preset": "charlie", "rules": {"decks": 1}}]
)
def test_blackjack_conforms(settings):
    check_game("blackjack", settings, rounds=20)


@pytest.mark.parametrize("settings", [{}, {"stake": 1}, {"max_bet": 50}])
def test_the_manuals_game_conforms(settings):
    check_game(game_with(), settings)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (FOLD, f"{FOLD}; yield Remark(f'had {{self.cards[seat]}}')", "with other hidden cards"),
        (DEAL, f"{DEAL}; yield Remark(str(card == 'K'))", "with other hidden cards"),
        (DEAL, f"yield games.Secret(seat, {SHOW}, {SHOW})", "hides nothing"),
        ("loser: -cents", "loser: 0", "must sum to zero"),
        (FOLD, "self.pay(other, seat, 10**6)", "loses 1000000 cents"),
        (FOLD, "self.pay(other, seat, 100.0)", "whole cents"),
        (FOLD, "self.pay(other, seat, __import__('random').randint(1, 99))", "replays to"),
        (FOLD, "self.decision = None", "needs a `decision` or a `result`"),
        (FOLD, "1 / 0", "ZeroDivisionError"),
        ('silence="fold"', 'silence="pass"', "silence must be an action on offer"),
        ("Decision(other,", "Decision(7,", "seat 7 is asked"),
        (DEAL, "yield card", "events and secrets, not"),
        (DEAL, "yield charlie.events.Shuffled(3)", "not listed in the game's `events`"),
        (DEAL, "yield Remark(object())", "cannot be sent as JSON"),
        ('    title = "Three Card"\n', "", "needs `title`"),
        ("deck = DECK", "deck = ['J s']", "one word"),
        ("deck = DECK", "deck = DECK; events = (Remark,)", "no other event or message has"),
    ],
)
def test_a_broken_game_is_named(old, new, fault):
    with pytest.raises(CharlieError, match=fault):
        check_game(game_with((old, new)))
