"""The kernel's speed beside the npm simulator's, its scaling, and its EV beside the solver's."""

import os
import re
import resource
import subprocess
import sys
import time
from pathlib import Path

import charlie
from charlie.blackjack.game.rules import PRESETS
from tests.benchmarks.harness import Figure, cpu_seconds, report

PEER = "@blackjacktrainer/blackjack-simulator"
PEER_FOLDER = Path(__file__).parents[2] / "build" / "peers" / "npm"
PEER_ROUNDS = 10_000_000
ROUNDS = 300_000_000


def peer_rate():
    """Rounds a CPU-second."""
    program = PEER_FOLDER / "node_modules" / ".bin" / "blackjack-simulator"
    if not program.exists():
        install = ["npm", "install", "--silent", "--no-package-lock", "--prefix", PEER_FOLDER, PEER]
        subprocess.run(install, check=True)

    def seconds(rounds):
        options = "--deck-count 6 --hit-soft17 false --player-strategy basic-strategy "
        options += f"--player-bet-spread $10,$10 --player-spots 1,1 --hands {rounds}"
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(
            [program, "simulate", *options.split()],
            env=os.environ | {"CORES": "1"},
            check=True,
            capture_output=True,
            text=True,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        wall = float(re.search(r"Elapsed:\s+([\d.]+)", done.stdout)[1])
        # It reports its own wall time too; the lower of the two is the kinder to it.
        return min(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall)

    return PEER_ROUNDS / seconds(PEER_ROUNDS)


def simulate(bot, workers=1, rules="classic", rounds=ROUNDS):
    return charlie.simulate(bot, rounds, rules=rules, seed=1, engine="fast", workers=workers)


def wall_seconds(workers):
    start = time.perf_counter()
    simulate("basic", workers)
    return time.perf_counter() - start


def figures():
    simulate("basic", rounds=1000)
    peer = peer_rate()
    yield Figure("npm peer", peer / 1e6, "M rounds/s")
    for bot, target in (("basic", 30), ("hi-lo:spread=12", 20)):
        rate = ROUNDS / cpu_seconds(simulate, bot)
        yield Figure(f"kernel, {bot}", rate / 1e6, "M rounds/s")
        yield Figure(f"kernel, {bot}, over the peer", rate / peer, "times", at_least=target)
    yield Figure("two workers over one", wall_seconds(1) / wall_seconds(2), "times", at_least=1.8)
    for preset in PRESETS:
        rules = charlie.Rules.preset(preset, penetration=0)
        [seat] = simulate("basic", None, rules).seats
        exact = charlie.score_chart(charlie.solve_chart(rules), rules).ev
        yield Figure(f"{preset}, from the solver", abs(seat.ev - exact) / seat.se, "SE", at_most=4)


if __name__ == "__main__":
    sys.exit(report(list(figures())))
