"""The processes that a plugin starts end with its worker, however that ends."""

import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from charlie import Rules
from charlie.blackjack.checking.run import check_plugin
from charlie.blackjack.plugins.bot_worker import BotWorker

BOT = """
import os, pathlib, subprocess, sys
import charlie

SLEEP = [sys.executable, "-S", "-c", "import time; time.sleep(300)"]
WAYS = [{}, {"start_new_session": True}, {"env": {}}]
pids = [subprocess.Popen(SLEEP, stdout=subprocess.DEVNULL, **way).pid for way in WAYS]
pathlib.Path(__file__).with_suffix(".pids").write_text(" ".join(map(str, pids)))


class Quitter(charlie.Bot):
    def prepare(self, rules):
        os._exit(3)

    def play(self, turn):
        return "stand"
"""
PARENT = """
import sys
from charlie import Rules
from charlie.blackjack.plugins.bot_worker import BotWorker

BotWorker(sys.argv[1], Rules()).start()
print("started", flush=True)
input()
"""


@pytest.fixture
def bot(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    return tmp_path / "bot.py"


def survivors(bot):
    pids = bot.with_suffix(".pids").read_text().split()
    assert len(pids) == 3
    for _ in range(300):
        running = []
        for pid in pids:
            with suppress(psutil.NoSuchProcess):
                if (process := psutil.Process(int(pid))).status() != psutil.STATUS_ZOMBIE:
                    running.append(process)
        if not running:
            break
        psutil.wait_procs(running, timeout=0.1)
    for process in running:
        process.kill()
    return running


def test_they_end_when_the_worker_is_closed(bot):
    with BotWorker(str(bot), Rules()) as worker:
        worker.start()
    assert not survivors(bot)


def test_they_end_when_the_worker_dies(bot):
    with BotWorker(str(bot), Rules()) as worker:
        worker.start()
        worker.open(0, "seed")
        worker.call([])
        assert "exit status 3" in worker.faults[0].reason
        assert not survivors(bot)


def test_they_end_when_the_workers_parent_is_killed(bot):
    command, pipe = [sys.executable, "-c", PARENT, bot], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as parent:
        assert parent.stdout.readline() == "started\n"
        parent.kill()
    assert not survivors(bot)


def test_they_end_with_a_check(bot):
    assert check_plugin(str(bot), None, Rules(), 1).findings[0].problem == "crash"
    assert not survivors(bot)
