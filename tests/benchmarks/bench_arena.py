"""A class of 30 Python bots, three of them broken, beside one of them in `charlie simulate`."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.harness import Figure, report

PLAYER = """
import os
from charlie import Action, Bot

class Student(Bot):
    def play(self, turn):
        {mischief}
        hand, weak = turn.hand, 2 <= turn.upcard.value <= 6
        if Action.DOUBLE in turn.actions and {doubles_from} <= hand.total <= 11:
            return Action.DOUBLE
        limit = 18 if hand.soft else {limit} if weak else 17
        return Action.HIT if hand.total < limit else Action.STAND
"""
BETTOR = """
    def bet(self, betting):
        unseen = betting.unseen
        return betting.min_bet * (8 if unseen[9] > 0.33 * sum(unseen) else 1)
"""
OBSERVER = """
    count = 0

    def observe(self, event):
        if event.type == "shuffled":
            self.count = 0
        elif event.type in ("card_dealt", "hole_revealed") and event.card:
            self.count += (2 <= event.card.value <= 6) - (event.card.value in (1, 10))

    def bet(self, betting):
        return betting.min_bet * (8 if self.count > 6 else 1)
"""
BROKEN = {"spins": "while True: pass", "exits": "os._exit(1)", "raises": "1 / 0"}


def write_class(folder):
    """Of the 27 that work, three bet by the cards seen and three follow every event."""
    for n in range(27):
        source = PLAYER.format(mischief="", doubles_from=8 + n % 5, limit=12 + n % 6)
        extra = {0: BETTOR, 1: OBSERVER}.get(n % 9, "")
        (folder / f"student{n:02}.py").write_text(source + extra)
    for name, mischief in BROKEN.items():
        source = PLAYER.format(mischief=mischief, doubles_from=10, limit=12)
        (folder / f"{name}.py").write_text(source)


def timed(*args):
    command = [sys.executable, "-m", "charlie", *args, "--rounds=100k", "--seed=1", "--json"]
    start = time.perf_counter()
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE)
    return time.perf_counter() - start, json.loads(done.stdout)


def figures():
    with tempfile.TemporaryDirectory() as folder:
        write_class(Path(folder))
        seconds, result = timed("arena", folder, "--workers=2")
        alone, _ = timed("simulate", f"--bot={folder}/student02.py", "--workers=1")
    statuses = [standing["status"] for standing in result["standings"]]
    yield Figure("30 bots, 100,000 rounds each", seconds, "s", at_most=180)
    yield Figure("ranked", statuses.count("ranked"), "bots", at_least=27)
    yield Figure("unseated", statuses.count("unseated"), "bots", at_least=3)
    yield Figure("one of them in charlie simulate, unsupervised", alone, "s")


if __name__ == "__main__":
    sys.exit(report(list(figures())))
