"""Hand histories: what PokerKit writes replays here, and what is written here replays there."""

import json
import subprocess
import sys

import pytest
from pokerkit import HandHistory

from tests.holdem.referee import pokerkits_hand

HAND = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 50.5, 200]
actions = [
  'd dh p1 ????', 'd dh p2 AsKs', 'd dh p3 ????',
  'p3 cbr 6  # The button opens.', 'p1 f', 'p2 cc', '',
  'd db Ad7h2c', 'p2 cbr 44.5', 'p3 cc', 'p2 sm -', 'p3 sm AhKd', 'd db 9s', 'd db 3d',
]
"""
RESULT = {"finishing_stacks": [99, 51, 200.5]}


@pytest.fixture
def replay(command, tmp_path):
    def replay(text, *options, name="hand.phh", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return command("replay", name, *options)

    return replay


def lines_of(out):
    return [json.loads(line) for line in out.splitlines()]


def test_what_pokerkit_writes_ends_on_its_stacks(replay):
    hands = [pokerkits_hand(seed) for seed in range(200)]
    status, out, _ = replay(HandHistory.dumps_all(hands), name="hands.phhs")
    assert status == 0
    assert lines_of(out) == [{"finishing_stacks": hand.finishing_stacks} for hand in hands]


@pytest.mark.filterwarnings("error")
def test_pokerkit_reads_what_is_written(command, tmp_path):
    bots = [f"--bot={name}" for name in ("random", "caller", "caller", "caller", "random")]
    for count in (2, 5):
        options = ["--rounds=40", "--seed=1", "--rule=ante=1", "--record=hands.phhs"]
        assert command("simulate", "--game=holdem", *bots[:count], *options)[0] == 0
        with (tmp_path / "hands.phhs").open("rb") as file:
            hands = list(HandHistory.load_all(file))
        ours = lines_of(command("replay", "hands.phhs")[1])
        assert len(hands) == 40
        for hand, line in zip(hands, ours, strict=True):
            *_, state = hand
            recorded = list(map(float, hand.finishing_stacks))
            assert not state.status
            # PokerKit splits a pot into exact thirds, where a table has only cents.
            assert list(map(float, state.stacks)) == pytest.approx(recorded, abs=0.03)
            assert line == {"finishing_stacks": recorded}


def test_a_hand_is_narrated(replay):
    out = replay(HAND + "players = ['One', 'Two', \"\\u001b[31m\"]", "--narrate")[1]
    for words in ("p1 (One) folds", "# The button opens.", "Flop: Ad 7h 2c", "bets 44.5, all in"):
        assert words in out
    assert "p2 (Two) shares the pot for 51, with a pair of aces" in out
    assert "\x1b" not in out
    assert json.loads(out.splitlines()[-1]) == RESULT


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (HAND, {"encoding": "utf-16"}),
        ("\n\n" + HAND.replace("\n", "\r\n"), {"encoding": "utf-8-sig", "name": "HAND.PHH"}),
        (HAND.upper(), {}),
        (HAND.lower().replace("ad7h2c", "a♦, 7♥, 2♣"), {"name": "hand.txt"}),
        ("title = 'A hand'\n[first]\n" + HAND, {}),
        (HAND.replace("'d dh p1 ????',", "").replace("'p2 sm -',", ""), {"name": "hand.phhs"}),
    ],
)
def test_a_file_as_people_save_it_gives_the_same(replay, text, options):
    assert lines_of(replay(text, **options)[1]) == [RESULT]


def test_a_hand_is_read_from_stdin():
    replay = [sys.executable, "-m", "charlie", "replay", "-"]
    assert json.loads(subprocess.check_output(replay, input=HAND.encode())) == RESULT


@pytest.mark.parametrize(
    ("recorded", "line"),
    [
        ("", {"finishing_stacks": [99, 50.5, 200.5]}),
        ("[99, 50.5, 200.5]", {"finishing_stacks": [99, 50.5, 200.5]}),
        ("[99, 51, 200]", {"finishing_stacks": [99, 51, 200]}),
        ("[0, 0, 350]", {"finishing_stacks": [99, 50.5, 200.5], "recorded_stacks": [0, 0, 350]}),
    ],
)
def test_a_pot_is_split_to_the_cent_unless_the_file_split_it_in_chips(replay, recorded, line):
    text = HAND.replace("50.5", "50").replace("44.5", "44")
    assert lines_of(replay(text + (recorded and f"finishing_stacks = {recorded}"))[1]) == [line]


@pytest.mark.parametrize("actions", ["'p2 cbr 6', 'p1 f'", "'p1 cc', 'p2 cbr 6', 'p1 f'"])
def test_either_player_may_open_heads_up_with_equal_blinds(replay, actions):
    fields = "antes = [0, 0]\nblinds_or_straddles = [2, 2]\nstarting_stacks = [50, 50]"
    text = f"variant = 'NT'\nmin_bet = 2\n{fields}\nactions = [{actions}]"
    assert lines_of(replay(text)[1]) == [{"finishing_stacks": [48, 52]}]


def test_the_arenas_record_names_its_bots_and_a_single_hands_name_is_refused(command, tmp_path):
    arena = ["arena", "--game=holdem", "caller", "random", "--rounds=2", "--workers=1"]
    assert command(*arena, "--record=both.phhs")[0] == 0
    with (tmp_path / "both.phhs").open("rb") as file:
        players = [hand.players for hand in HandHistory.load_all(file)]
    assert players == [["caller", "random"], ["random", "caller"]]
    assert "end its name in .phhs or .jsonl" in command(*arena, "--record=one.phh")[2]


def test_an_unknown_stack_stays_unknown(replay):
    assert lines_of(replay(HAND.replace("200]", "inf]"))[1]) == [
        {"finishing_stacks": [99, 51, None]}
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("'NT'", "'PO'", "hand 7: the variant 'PO', pot-limit Omaha, cannot be played"),
        ("min_bet = 2", "", "hand 7: the field min_bet is missing"),
        ("[0, 0, 0]", "[0, 0]", "antes has 2 amounts, but starting_stacks has 3"),
        ("[0, 0, 0]", "[0, true, 0]", "antes: True is not an amount"),
        ("100,", "nan,", "starting_stacks: nan is not an amount"),
        ("100,", "1e30,", "over the limit"),
        ("100,", "0,", "p1 has no chips"),
        ("cbr 6 ", "cbr 3 ", "p3 may raise to a total of 4 to 200, not 3"),
        (
            "cbr 44.5",
            "cbr 45",
            "hand 7, action 9 ('p2 cbr 45'): p2 may raise to a total of 2 to 44.5",
        ),
        ("'p3 cc'", "'p3 cbr 100'", "p3 cannot raise: nobody has chips left to call it"),
        ("'p1 f', 'p2 cc'", "'p2 cc', 'p1 f'", "action 5 ('p2 cc'): p2 acts out of turn"),
        ("'p3 cc'", "'p1 cc'", "p1 has already folded"),
        ("'p1 f'", "'p4 f'", "'p4' is not a player; they are p1 to p3"),
        ("'p1 f'", "'p1 sd'", "not an action of hold'em"),
        ("'p1 f'", "5", "action 5 (5): an action is a text"),
        ("'p2 cc', ", "", "the betting is not over: p2 is still to act"),
        ("'d db Ad7h2c', ", "", "the flop must be dealt first"),
        ("Ad7h2c", "Ad7h2c4c", "the flop takes 3 of the cards, not 4"),
        ("Ad7h2c", "As7h2c", "As has already been dealt"),
        ("Ad7h2c", "Ad7h2x", "'2x' is not a card"),
        ("p2 AsKs", "p2 AsKsQs", "p2 would hold 3 cards"),
        ("sm -", "sm QcQd", "p2 shows Qc Qd, but was dealt As Ks"),
        ("'p1 f'", "'p1 sm'", "cards are shown only once the betting is over"),
        (
            " 'd db 3d',",
            "",
            "after action 13 ('d db 9s'): the hand is not over: the river is to come",
        ),
        ("'d db 3d'", "'d db 3d', 'd db 4d'", "already has its five cards"),
        ("'d db 3d'", "'d db 3d', 'p3 cc'", "the betting is over"),
        ("'d db 3d'", "'d db ??'", "the showdown of p2 and p3 turns on cards that are unknown"),
    ],
)
def test_a_hand_that_cannot_be_played_is_named_and_the_next_still_is(replay, old, new, cause):
    assert old in HAND
    status, out, err = replay(f"[7]\n{HAND.replace(old, new)}\n[8]\n{HAND}")
    refusal, following = lines_of(out)
    assert (status, following) == (2, RESULT)
    assert cause in refusal["error"]["message"]
    assert "1 of 2 records failed; the first is on hand 7" in err


def test_text_that_is_no_toml_is_refused_with_its_line(replay):
    status, _, err = replay("My best hand\n" + HAND)
    assert status == 2
    assert "not valid TOML" in err and "line 1" in err
