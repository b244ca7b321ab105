"""`kill -9` at random moments under play, on SQLite, with the ledger judged after each.

Name `blackjack` or `holdem` to crash only the tables of that game.
"""

import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.harness import Figure, report
from tests.support import crashing, crashing_holdem
from tests.support.disasters import kill_under_play
from tests.support.server import Server

KILLS = 200
# Most of the time goes on restarting, so several houses share the kills.
HOUSES = 4
GAMES = {
    "blackjack": (crashing.CONFIG, crashing.Player),
    "holdem": (crashing_holdem.CONFIG, crashing_holdem.HoldemPlayer),
}


def crash_house(game, seed):
    (config, player), moments = GAMES[game], random.Random(seed)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), config) as server:
        crowd = crashing.Crowd(server, player=player)
        for kill in range(1, KILLS // HOUSES + 1):
            kill_under_play(server, crowd, moments)
            if kill % 10 == 0:
                print(f"house {seed}: {kill} kills, {len(crowd.faults)} faults", file=sys.stderr)
        crowd.reconcile()
        crowd.check_ledger()
    if game == "holdem":
        crowd.cents_astray += abs(crashing_holdem.cents_lost_by(crowd))
    for fault in crowd.faults:
        print(fault, file=sys.stderr)
    return kill, crowd.announced, crowd.saved_unannounced, crowd.cents_astray, len(crowd.faults)


def measure(game):
    with ProcessPoolExecutor(HOUSES) as pool:
        houses = list(pool.map(crash_house, [game] * HOUSES, range(HOUSES)))
    kills, announced, unannounced, astray, faults = map(sum, zip(*houses, strict=True))
    return [
        Figure(f"Kills under play at {game}", kills, "kills", at_least=200),
        Figure("Announced", announced, "results", at_least=kills),
        Figure("Saved, but killed before announcing", unannounced, "results"),
        Figure("Astray", astray, "cents", at_most=0),
        Figure("Faults, with `ledger check`", faults, "faults", at_most=0),
    ]


if __name__ == "__main__":
    sys.exit(report([figure for game in sys.argv[1:] or GAMES for figure in measure(game)]))
