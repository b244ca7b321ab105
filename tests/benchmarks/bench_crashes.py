"""`kill -9` at random moments under play, on SQLite, with the ledger judged after each."""

import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.harness import Figure, report
from tests.support.crashing import CONFIG, Crowd
from tests.support.disasters import kill_under_play
from tests.support.server import Server

KILLS = 200
# Most of the time goes on restarting, so several houses share the kills.
HOUSES = 4


def crash_house(seed):
    moments = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), CONFIG) as server:
        crowd = Crowd(server)
        for kill in range(1, KILLS // HOUSES + 1):
            kill_under_play(server, crowd, moments)
            if kill % 10 == 0:
                print(f"house {seed}: {kill} kills, {len(crowd.faults)} faults", file=sys.stderr)
        crowd.reconcile()
        crowd.check_ledger()
    for fault in crowd.faults:
        print(fault, file=sys.stderr)
    return kill, crowd.announced, crowd.saved_unannounced, crowd.cents_astray, len(crowd.faults)


def measure():
    with ProcessPoolExecutor(HOUSES) as pool:
        houses = list(pool.map(crash_house, range(HOUSES)))
    kills, announced, unannounced, astray, faults = map(sum, zip(*houses, strict=True))
    return [
        Figure("Kills under play", kills, "kills", at_least=200),
        Figure("Announced", announced, "results", at_least=kills),
        Figure("Saved, but killed before announcing", unannounced, "results"),
        Figure("Astray", astray, "cents", at_most=0),
        Figure("Faults, with `ledger check`", faults, "faults", at_most=0),
    ]


if __name__ == "__main__":
    sys.exit(report(measure()))
