"""Briscola's rules, its baselines and its records."""

import json

import pytest

from charlie import CharlieError, games
from charlie.core.bots import turn_in
from charlie.core.events import Seated
from charlie.core.match_view import MatchView
from charlie.core.view import Views
from charlie.headless.guest_table import GuestTable
from charlie_briscola import DECK, Bot, Briscola, Card, Turn
from charlie_briscola.baselines import GreedyBot
from charlie_briscola.turn import turn_from
from tests.support.reference import REFERENCE, cases

GAME = cases("briscola")[0]
CARDS, PLAYS = GAME["cards"].split(), GAME["plays"].split()


def test_it_conforms():
    games.check_game("briscola", rounds=8)


def test_the_deck_has_120_points():
    points = {card.rank: card.points for card in DECK}
    assert (len(set(DECK)), sum(card.points for card in DECK)) == (40, 120)
    assert [points[rank] for rank in "A3KNJ76542"] == [11, 10, 4, 3, 2, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("led", "followed", "beats"),
    [("Kb", "3b", True), ("3b", "Kb", False), ("2b", "Ac", False), ("Ab", "2s", True)],
)
def test_who_takes_a_trick(led, followed, beats):
    assert Card.parse(followed).beats(Card.parse(led), trumps="s") is beats


@pytest.mark.parametrize(
    ("hand", "led", "card"),
    [
        ("Jb 2s Ac", None, "2s"),  # Points come first,
        ("2s 7c Jb", None, "7c"),  # then trumps last,
        ("5b 4d 6c", None, "4d"),  # then strength,
        ("4d 4c 4b", None, "4b"),  # and then the suit.
        ("Ab 2s 4c", "Kb", "2s"),
        ("Ab 3b 4c", "Kb", "3b"),
        ("Ab 5d 4c", "As", "4c"),
    ],
)
def test_greedy(hand, led, card):
    assert str(GreedyBot().play(Turn.of(hand, trump="7s", led=led))) == card


def test_silence_plays_what_greedy_would_lead():
    table = games.Table("briscola", [None, "random"], seed=1)
    table.deal()
    for _ in range(20):
        table.play(None)
    for seen, move in table.moves:
        if seen.seat == 0:
            leading = Turn.of(" ".join(seen.cards), str(turn_from(seen).trump))
            assert move.action == str(GreedyBot().play(leading))


def test_a_turn_for_a_test_is_the_one_that_a_table_gives():
    table = games.Table("briscola", ["random", "random"], seed=2)
    table.deal()
    for turn in (turn_from(seen) for seen, _ in table.moves):
        hand, played = (" ".join(map(str, cards)) for cards in (turn.hand, turn.played))
        made = Turn.of(hand, str(turn.trump), turn.led and str(turn.led), played)
        for name in ("hand", "led", "played", "won", "points", "cards_left"):
            assert getattr(made, name) == getattr(turn, name)
    with pytest.raises(CharlieError, match="Ab is in this turn twice"):
        Turn.of("Ab 2c", trump="5s", led="Ab")


def test_a_headless_turn_is_the_one_that_a_live_tables_view_gives():
    game = Briscola.configure("briscola", {}, None)
    headless = GuestTable(game, [("Ann", None), ("Bob", None)], print)
    headless.start_afresh("1")
    turn = headless.deal()
    while turn:
        views = Views(MatchView())
        views.apply([*(Seated(seat, "", "", True, 0) for seat in (0, 1)), *headless.told])
        assert turn == turn_in(views.of(turn.seat), game.settings, turn.random)
        turn = headless.play(None)
    assert len(headless.turns) == 40


def test_a_bot_hears_no_card_that_it_has_not_seen():
    class Listener(Bot):
        def __init__(self):
            self.heard = []

        def observe(self, event):
            self.heard.append(event)

        def play(self, turn):
            seen = {*turn.hand, *turn.played, turn.led, turn.trump}
            assert {card for card in DECK if repr(str(card)) in repr(self.heard)} <= seen
            return turn.hand[0]

    table = games.Table("briscola", [Listener, Listener], seed=3)
    table.deal()
    assert sum(table.result.figures["points"].values()) == 120


def test_the_worked_games_replay(command):
    status, out, _ = command("replay", REFERENCE / "briscola.jsonl")
    points = [json.loads(line)["points"] for line in out.splitlines()]
    assert (status, points) == (0, [each["expect"]["points"] for each in cases("briscola")])


@pytest.fixture
def replay(command, tmp_path):
    def replay(*options, **changes):
        (tmp_path / "game.jsonl").write_text(json.dumps(GAME | changes))
        return command("replay", "game.jsonl", *options)[1]

    return replay


@pytest.mark.parametrize(
    "write", [list, ", ".join, ";".join, lambda words: "\t".join(words).upper()]
)
def test_records_as_people_type_them(replay, write):
    assert json.loads(replay(game=" Briscola", cards=write(CARDS), plays=write(PLAYS)))[
        "points"
    ] == [54, 66]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"cards": CARDS[:-1]}, "the 39 given, and the deck of 40 also has 'Ad'"),
        ({"cards": [*CARDS[:-1], "5c"]}, "it is card 1, and is repeated as card 40"),
        ({"cards": [*CARDS, "5c"]}, "repeated as card 41"),
        ({"cards": ["Qh", *CARDS[1:]]}, "'Qh' is not a card"),
        ({"cards": 7}, "cards: write words"),
        ({"plays": [1, 2]}, "plays: write words"),
        ({"plays": PLAYS[:-1]}, "too few plays: seat 2 must still choose from Ad"),
        ({"plays": [*PLAYS, "Ab"]}, "too many plays"),
        ({"plays": "Kc"}, "Kc is not in the hand: it is seat 2's card, played out of turn"),
        ({"plays": "Ad"}, "play 1, for seat 1: Ad is not in the hand: nobody has drawn it"),
        ({"plays": "5s Kc 5s"}, "it was already played, as play 1"),
        ({"plays": "5s hit"}, "'hit' is not a card of this game; seat 2 must play one of Kc"),
    ],
)
def test_a_malformed_record_names_the_cause(replay, changes, cause):
    assert cause in json.loads(replay(**changes))["error"]["message"]


def test_a_replay_is_narrated(replay):
    story = replay("--narrate")
    assert "Seat 1: five of swords, holding 5c 5s 4b" in story
    assert (story.count("Trick to"), "Seat 2: 66 points, a win." in story) == (20, True)
    assert json.loads(replay("--narrate", "--json"))["points"] == [54, 66]
