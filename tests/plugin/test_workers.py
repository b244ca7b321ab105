"""Worker processes, with bots that misbehave in every way."""

import re
import subprocess
import sys
from pathlib import Path
from random import Random

import psutil
import pytest

import charlie
from charlie import Action, Card, Hand, Rules, Turn, events, parse_cards
from charlie.blackjack.plugins.bot_worker import BotWorker
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.plugin.errors import PluginError
from charlie.plugin.tracebacks import authors_traceback
from charlie.plugin.workers.supervisor import RETIRED, Fault, WorkerLimits

OURS = str(Path(charlie.__file__).parent)
BOT = """
import ctypes, os, sys, time
import charlie


class Moody(charlie.Bot):
    '''Misbehaves on 13, and otherwise hits once it has observed a king.'''

    def __init__(self, trick="pass"):
        self.trick, self.kings = trick, 0

    def observe(self, event):
        self.kings += event.type == "card_dealt" and event.card.rank == "K"

    def play(self, turn):
        if turn.hand.total == 13:
            exec(self.trick)
            return "split"
        print("thinking")
        return "hit" if self.kings else "stand"
"""
TRICKS = {
    "while True: pass": "no answer within 1 s",
    "time.sleep(600)": "no answer within 1 s",
    "os._exit(7)": "exit status 7",
    "ctypes.string_at(0)": "Segmentation fault",
    "while True: print(1000 * chr(120))": "printed over",
    "print(10**7 * chr(120))": "printed over",
    "bytearray(10**9)": "memory limit",
    "1 / 0": "ZeroDivisionError",
    "sys.exit()": "SystemExit",
    "input()": "EOFError",
    "pass": "'split' is not on offer",
}


def turn(cards):
    hand, actions = Hand.of(cards), (Action.HIT, Action.STAND)
    return Turn(Rules(), parse_cards(cards), 1000, Random(), hand, Card("9"), actions, 5, (hand,))


@pytest.fixture
def moody(tmp_path):
    (tmp_path / "é").mkdir()
    (tmp_path / "é/moody.py").write_text(BOT)
    return lambda trick: f"{tmp_path / 'é/moody.py'}:Moody:trick='{trick}'"


@pytest.mark.parametrize(("trick", "reason"), TRICKS.items())
def test_a_fault_costs_one_decision_and_the_views_are_rebuilt(moody, trick, reason):
    printed = []
    with BotWorker(moody(trick), Rules(), WorkerLimits(1, 256), printed.append) as worker:
        worker.start()
        for key, card in enumerate("K2"):
            worker.open(key, "seed")
            worker.tell(key, [events.Shuffled(312), events.CardDealt(1, Card(card))])
        asked = [(0, turn("T 2")), (1, turn("T 3")), (1, turn("T 2")), (0, turn("T 2"))]
        answers = worker.ask(asked)
        fault = answers.pop(1)
        assert reason in fault.reason
        assert answers == ["hit", "stand", "hit"]
        assert worker.faults == [fault]
        if not any(untraced in reason for untraced in ("exit status", "printed", "on offer")):
            first, *rest = re.findall(r'File "(.*)"', fault.traceback)
            assert first.endswith("moody.py")
            assert "exec(self.trick)" in fault.traceback
            assert not any(file.startswith((OURS, "<frozen")) for file in rest)
        assert OURS not in "".join(printed)


def test_a_module_installed_beside_charlie_is_the_authors():
    try:
        exec(compile("1 / 0", f"{OURS}_bot_mine.py", "exec"))
    except ZeroDivisionError as error:
        told = authors_traceback(error)
    assert "charlie_bot_mine.py" in told


def test_a_fault_in_one_line_names_the_authors_line_and_not_a_librarys(tmp_path):
    (tmp_path / "mine.py").write_text("import json\njson.loads('{')")
    with pytest.raises(PluginError, match=r"JSONDecodeError.*\(mine.py, line 2\)$"):
        BlackjackRegistry().create_bot(str(tmp_path / "mine.py"))


def test_three_faults_retire_a_bot_and_its_prints_are_passed_on(moody):
    printed = []
    with BotWorker(moody("os._exit(1)"), Rules(), on_output=printed.append) as worker:
        worker.open(0, "seed")
        answers = worker.ask([(0, turn("T 2")), *[(0, turn("T 3"))] * 4])
        assert [type(answer) for answer in answers[1:]] == [Fault] * 4
        assert (worker.retired, len(worker.faults), answers[-1]) == (True, 3, RETIRED)
    assert "thinking" in "".join(printed)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import os; os._exit(3)", "exit status 3"),
        ("while True: pass", "no answer"),
        ("def", "SyntaxError"),
    ],
)
def test_a_file_that_cannot_load_is_named(tmp_path, source, cause):
    (tmp_path / "bad.py").write_text(source)
    seconds = 20 if cause != "no answer" else 1
    worker = BotWorker(str(tmp_path / "bad.py"), Rules(), WorkerLimits(1, 256, seconds))
    with pytest.raises(PluginError, match=f"bad.py.*{cause}"):
        worker.start()


def test_a_busy_worker_ends_with_a_parent_that_is_killed(moody):
    program = f"""
from tests.plugin.test_workers import *
worker = BotWorker({moody("print(1); 10**10**10")!r}, Rules(), WorkerLimits(600), print)
worker.open(0, "seed")
worker.ask([(0, turn("T 3"))])
"""
    with subprocess.Popen([sys.executable, "-u", "-c", program], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        parent.kill()
    assert len(children) == 2  # The worker, and the process that ends it.
    _, alive = psutil.wait_procs(children, timeout=5)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)


def test_only_charlies_own_code_runs_outside_a_worker():
    registry = BlackjackRegistry.discover()
    assert all(registry.is_bundled(Kind.ADVISOR, spec) for spec in ("b9", "exact", "chart.csv"))
    assert not registry.is_bundled(Kind.BOT, "basic.py:basic")
