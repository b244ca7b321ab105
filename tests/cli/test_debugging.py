"""Breakpoints in a bot, and the record of the round in which one fails."""

import json

import pytest
from typer.testing import CliRunner

import charlie
from charlie.blackjack.plugins.bot_worker import BotWorker
from charlie.cli.main import app
from tests.support.server import Server
from tests.support.tables import table
from tests.support.terminal import Terminal

PROMPT = r"\(Pdb\) "
STOPS_ONCE = """
import charlie

class Curious(charlie.Bot):
    stopped = False

    def play(self, turn):
        if not self.stopped:
            self.stopped = True
            breakpoint()
        return "stand"
"""
# The first table of a run is always played in the command's own process.
STOPS_AT_THE_SECOND_TABLE = """
import multiprocessing
import charlie

class Late(charlie.Bot):
    tables = 0

    def prepare(self, rules):
        Late.tables += 1
        if Late.tables == 2 or multiprocessing.parent_process():
            breakpoint()

    def play(self, turn):
        return "stand"
"""


@pytest.fixture
def curious(tmp_path):
    (tmp_path / "curious.py").write_text(STOPS_ONCE)
    return tmp_path / "curious.py"


def test_the_bar_makes_way_and_json_stays_clean(curious, tmp_path):
    arguments = ("simulate", "--bot", curious, "--rounds", 50, "--seed", 1, "--json")
    with (tmp_path / "out").open("w") as out, Terminal(*arguments, stdout=out) as terminal:
        before = terminal.until(PROMPT)
        assert "Playing" in before
        assert "curious.py" in before
        terminal.type("p len(turn.hand) * 21")
        assert "42" in terminal.until(PROMPT)
        terminal.type("continue")
        assert terminal.exit_code() == 0
    assert "Playing" not in terminal.shown.partition("curious.py")[2]
    assert json.loads((tmp_path / "out").read_text())["rounds"] == 50


def test_quitting_the_debugger_ends_the_run_in_one_line(curious):
    with Terminal("simulate", "--bot", curious, "--seed", 1) as terminal:
        assert "\x1b[?25h" in terminal.until(PROMPT), "the cursor is still hidden"
        terminal.type("quit")
        terminal.until(r"the run stopped in round \d+ of seed 1: the debugger was quit")
        assert terminal.exit_code() == 2
    assert "Traceback" not in terminal.shown


def test_a_breakpoint_on_a_worker_is_brought_to_the_terminal(tmp_path):
    (tmp_path / "late.py").write_text(STOPS_AT_THE_SECOND_TABLE)
    arguments = ("--bot", tmp_path / "late.py", "--rounds", 25_010, "--workers", 2)
    with Terminal("simulate", *arguments) as terminal:
        terminal.until(PROMPT)
        terminal.type("p multiprocessing.parent_process(), Late.tables")
        terminal.until(r"\(None, 2\)")
        terminal.type("continue")
        terminal.until("25,010")
        assert terminal.exit_code() == 0


def test_a_remote_bot_stops_at_a_breakpoint_and_leaves_on_quit(curious, tmp_path):
    with (
        Server(tmp_path, table("main", "T 9 6 8")) as server,
        Terminal("bot", curious, "--url", server.url) as terminal,
    ):
        assert "clock keeps running" in terminal.until(PROMPT)
        terminal.type("p turn.hand.total * 100")
        terminal.until("1600")
        terminal.type("quit")
        terminal.until("Stopped: the debugger was quit")
        assert terminal.exit_code() == 0
    assert "Traceback" not in terminal.shown


def test_an_isolated_worker_says_what_to_run_instead(curious, monkeypatch):
    monkeypatch.delenv("PYTHONBREAKPOINT", raising=False)
    hand, upcard = charlie.Hand.of("T 6"), charlie.Card("T")
    actions = (charlie.Action.STAND,)
    turn = charlie.Turn(charlie.Rules(), (), 0, None, hand, upcard, actions, 5, (hand,))
    with BotWorker(str(curious), charlie.Rules()) as worker:
        worker.start()
        worker.open(0, "seed")
        (fault,) = worker.ask([(0, turn)])
    assert "charlie simulate --bot" in fault.reason


def failing_bot(method, event_type=None):
    class Fails(charlie.Bot):
        rounds = 0

        def observe(self, event):
            self.rounds += event.type == "round_started"
            assert not (method == "observe" and self.rounds == 3 and event.type == event_type)

        def play(self, turn):
            return "stay" if method == "play" and self.rounds == 3 else "stand"

    return Fails


@pytest.mark.parametrize(
    "bot",
    [
        failing_bot("play"),
        *(failing_bot("observe", kind) for kind in ("card_dealt", "hole_revealed", "round_ended")),
    ],
)
def test_the_record_ends_with_the_round_that_failed(bot, tmp_path):
    record, shoe = tmp_path / "rounds.jsonl", "scripted:cards=T 9 T 6 8 T 7"
    with pytest.raises(charlie.CharlieError, match=r"(?s)round 3 .*last in the record"):
        charlie.simulate([bot, "dealer"], 10, shoe=shoe, record=record)
    records = [json.loads(line) for line in record.read_text().splitlines()]
    assert [("failed in round 3" in each.get("note", "")) for each in records] == [0, 0, 1]
    replayed = CliRunner().invoke(app, ["replay", str(record)])
    assert list(map(json.loads, replayed.stdout.splitlines())) == [r["expect"] for r in records]


def test_the_round_that_a_side_bet_fails_on_is_recorded(tmp_path):
    class Broken(charlie.SideBet):
        view = charlie.SideBetView("Broken", {"Won": "1:1"})

        def winning_line(self, round):
            return "Lost"

    record = tmp_path / "rounds.jsonl"
    with pytest.raises(charlie.CharlieError, match="not in the paytable"):
        charlie.simulate(
            "dealer", shoe="scripted:cards=T 9 T 8", side_bets={Broken: 1}, record=record
        )
    assert json.loads(record.read_text())["expect"]["net_cents"] == [500]
