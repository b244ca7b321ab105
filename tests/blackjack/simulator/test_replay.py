"""`charlie replay`, and what it makes of untidy and broken records."""

import io
import json
import subprocess
import sys

import pytest

import charlie
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.headless.replay import replay_file
from tests.support.reference import REFERENCE, cases

REGISTRY = BlackjackRegistry.discover()
COMMAND = [sys.executable, "-m", "charlie", "replay"]
GOOD = {"bets": [10], "cards": "8 6 8 T 3 9 T 7", "plays": "split double stand"}
RESULT = {"net_cents": [3000], "outcomes": [["win", "win"]], "cards_used": 8}


def line(**changes):
    return json.dumps(GOOD | changes, ensure_ascii=False)


def replay(data, registry=REGISTRY):
    data = data.encode() if isinstance(data, str) else data
    return list(replay_file(io.BufferedReader(io.BytesIO(data)), registry))


@pytest.mark.parametrize(
    "changes",
    [
        {"version": 1, "name": 5, "note": "a\u2028b\x85c", "expect": {"anything": None}},
        {"cards": "8♠,6h, 8D 10 3 9 t 7 K K", "plays": "Split, DOUBLE,stand"},
        {"cards": list("868T39T7"), "plays": ["split", "double", "stand"]},
        {"bankrolls_cents": [3000], "side_bets": [{}]},
        {"bankrolls_cents": [None], "side_bets": [None]},
    ],
)
def test_other_ways_to_write_a_record(changes):
    assert replay(line(**changes)) == [RESULT]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_encodings_line_ends_and_blank_lines(encoding, newline):
    text = newline.join(["", line(note="café…"), " \t", "{", line()])
    first, broken, last = replay(text.encode(encoding))
    assert first == last == RESULT
    assert broken["error"]["message"].startswith("line 4: not JSON")


def test_files_joined_with_their_byte_order_marks():
    assert replay(f"{line()}\n".encode("utf-8-sig") * 2) == [RESULT, RESULT]


def test_a_cut_off_utf_16_file_keeps_its_whole_records():
    whole, cut = replay(f"{line()}\n{line()}".encode("utf-16")[:-1])
    assert (whole, cut["error"]["code"]) == (RESULT, "bad_record")


BAD_RECORDS = [
    (line(bet=[10]), "unknown key 'bet'; did you mean 'bets'"),
    (line(version=2), "version must be 1, not 2"),
    (line(version=True), "version must be 1, not true"),
    (line(rules={"deks": 2}), "did you mean 'decks'"),
    (line(rules={"decks": 9}), "decks must be"),
    (line(rules="vegas"), "rules must be an object"),
    *((line(bets=[bet]), "bets[0] must be") for bet in (True, 10.5, 10.0, 0, -5, "10", 10**30)),
    (line(bets=10), "bets must be a list"),
    (line(bets=[]), "1 to 7 seats, not 0"),
    (line(bets=[10] * 8), "1 to 7 seats, not 8"),
    (line(bankrolls_cents=[999]), "above the bankroll: 10 chips against 9.99"),
    (line(bankrolls_cents=[1000], side_bets=[{"21+3": 1}]), "above the bankroll"),
    (line(bankrolls_cents=[5000, 5000]), "one entry per bet"),
    *((line(bankrolls_cents=[cents]), "whole cents") for cents in (-1, 5000.0, True)),
    (line(side_bets={"21+3": 5}), "one entry per bet"),
    (line(side_bets=[["21+3"]]), "must map names to chips"),
    (line(side_bets=[{"21+3": 0}]), "whole chips, not 0"),
    (line(side_bets=[{"super-sevn": 5}]), "did you mean 'super-seven'"),
    (line(cards="8 6 8 X"), "'X' is not a card"),
    (line(cards=[8, 6]), "cards must be text"),
    (line(cards=""), "too few cards"),
    (line(cards="8 6 8 T 3 9 T"), "too few cards"),
    (line(plays="split double"), "too few plays: seat 0 with 8s Ts"),
    (line(plays="split double stand hit"), "too many plays"),
    (line(plays="splt"), "did you mean 'split'"),
    (line(plays=None), "plays must be text"),
    ('{"cards": "A"}', "'bets' is missing"),
    ('{"bets": [10], "bets": [20]}', "'bets' appears twice"),
    ('{"bets": [NaN], "cards": ""}', "not NaN"),
    ('{"bets": [' + "9" * 5000 + "]}", "too many digits"),
    ("[" * 200_000, "nested too deeply"),
    ("[]", "one JSON object"),
    ("null", "one JSON object"),
    (line()[:-1], "not JSON"),
    (b"\x81\xff\x8d", "not text"),
]


@pytest.mark.parametrize(("bad", "cause"), BAD_RECORDS, ids=[cause for _, cause in BAD_RECORDS])
def test_a_bad_record_names_its_line_and_cause_and_stops_nothing(bad, cause):
    good, bad = line().encode(), bad if isinstance(bad, bytes) else bad.encode()
    before, result, after = replay(b"\n".join([good, bad, good]))
    assert before == after == RESULT
    assert result["error"]["code"] == "bad_record"
    assert result["error"]["message"].startswith("line 2: ")
    assert cause in result["error"]["message"]


def test_a_play_that_is_not_offered():
    [result] = replay(line(plays="split surrender"))
    assert result["error"] == {
        "code": "illegal_action",
        "message": "line 1: play 2, for seat 0 with 8s 3s: "
        "surrender is not on offer; choose hit, stand, double",
    }


def test_a_record_cannot_name_a_file_to_run(tmp_path):
    plugin = tmp_path / "bet.py"
    plugin.write_text("open(__file__ + '.ran', 'w').close()")
    [result] = replay(line(side_bets=[{f"{plugin}:Bet": 5}]))
    assert result["error"]["code"] == "bad_record"
    assert list(tmp_path.iterdir()) == [plugin]


def test_a_side_bet_that_raises_fails_only_its_record():
    class Faulty(charlie.SideBet):
        view = charlie.SideBetView("Faulty", {"never": "1:1"})

        def winning_line(self, round):
            raise KeyError("oops")

    registry = BlackjackRegistry.discover()
    hook = charlie.hookimpl(lambda: {"faulty": Faulty})
    registry.register(type("Plugin", (), {"charlie_side_bets": staticmethod(hook)}), "faulty")
    failed, after = replay(f"{line(side_bets=[{'faulty': 5}])}\n{line()}", registry)
    assert (failed["error"]["code"], after) == ("bad_plugin", RESULT)
    assert "faulty failed: KeyError" in failed["error"]["message"]


def test_the_command_replays_the_reference_and_exits_2_for_its_bad_records():
    done = subprocess.run([*COMMAND, REFERENCE / "rounds.jsonl"], capture_output=True, text=True)
    results = [json.loads(text) for text in done.stdout.splitlines()]
    results = [{"error": r["error"]["code"]} if "error" in r else r for r in results]
    assert results == [case["expect"] for case in cases("rounds")]
    assert done.returncode == 2
    assert "the first is on line 5: " in done.stderr


def test_the_command_answers_each_line_of_stdin_as_it_arrives():
    pipe = subprocess.PIPE
    with subprocess.Popen([*COMMAND, "-", "--json"], stdin=pipe, stdout=pipe, text=True) as process:
        for _ in range(2):
            print(line(), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline()) == RESULT
    assert process.returncode == 0


def test_a_missing_file(tmp_path):
    done = subprocess.run([*COMMAND, "gone.jsonl"], capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "Error: cannot read 'gone.jsonl': No such file or directory\n"


def test_an_empty_file_is_remarked_on():
    done = subprocess.run([*COMMAND, "-"], capture_output=True, text=True, input="\n")
    assert (done.returncode, done.stdout) == (0, "")
    assert "no records" in done.stderr
