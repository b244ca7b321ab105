"""The kernel's speed beside the npm simulator's, its scaling, and its EV beside the solver's."""

import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import harmonic_mean

import charlie
from charlie.blackjack.game.rules import PRESETS
from tests.benchmarks.harness import Figure, cpu_seconds, report

PEER = "@blackjacktrainer/blackjack-simulator"
PEER_FOLDER = Path(__file__).parents[2] / "build" / "peers" / "npm"
PEER_ROUNDS = 3_000_000
TURNS = 4
LUCK_FREE_ROUNDS = 10_000_000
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


def peak_of(*options):
    """The peak memory of a `charlie simulate`."""
    command = [sys.executable, "-m", "charlie", "simulate", "--workers", "1", *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        return os.wait4(run.pid, 0)[2].ru_maxrss


def wall_seconds(workers):
    start = time.perf_counter()
    simulate("basic", workers)
    return time.perf_counter() - start


def first_answer_seconds():
    """The first `charlie simulate` after installing, when nothing is compiled."""
    with tempfile.TemporaryDirectory() as empty:
        start, command = time.perf_counter(), [sys.executable, "-m", "charlie", "simulate"]
        subprocess.run(
            command, env=os.environ | {"NUMBA_CACHE_DIR": empty}, check=True, capture_output=True
        )
        return time.perf_counter() - start


def luck_free_figures(bot, rate, target):
    arguments = {"seed": 1, "workers": 1, "luck_free": True}
    charlie.simulate(bot, 1000, **arguments)
    start = time.process_time()
    [seat] = charlie.simulate(bot, LUCK_FREE_ROUNDS, **arguments).seats
    own_rate, gain = LUCK_FREE_ROUNDS / (time.process_time() - start), seat.luck_free.gain
    yield Figure(f"luck-free, {bot}", own_rate / 1e6, "M rounds/s")
    yield Figure(f"luck-free, {bot}, fewer rounds", gain, "times", at_least=target)
    yield Figure(f"luck-free, {bot}, less CPU", gain * own_rate / rate, "times")


def figures():
    yield Figure("first simulate", first_answer_seconds(), "s", at_most=15)
    simulate("basic", rounds=2_000_000)
    # Short turns and total times, so that a machine whose speed drifts treats all alike.
    bots, seconds, peer_rates = {"basic": (45, 50), "hi-lo:spread=12": (30, 25)}, Counter(), []
    for _ in range(TURNS):
        peer_rates.append(peer_rate())
        for bot in bots:
            seconds[bot] += cpu_seconds(simulate, bot, 1, "classic", ROUNDS // TURNS)
    peer = harmonic_mean(peer_rates)
    yield Figure("npm peer", peer / 1e6, "M rounds/s")
    for bot, (target, fewer_rounds) in bots.items():
        rate = ROUNDS / seconds[bot]
        yield Figure(f"kernel, {bot}", rate / 1e6, "M rounds/s")
        yield Figure(f"kernel, {bot}, over the peer", rate / peer, "times", at_least=target)
        yield from luck_free_figures(bot, rate, fewer_rounds)
    seven = cpu_seconds(simulate, ["basic"] * 7, 1, "classic", LUCK_FREE_ROUNDS)
    yield Figure("kernel, seven seats", LUCK_FREE_ROUNDS / seven / 1e6, "M rounds/s")
    rich = ("hi-lo:boxes={2=2},error_rate=0.01", "--luck-free", "--side-bet", "21+3=1")
    short, long = (peak_of("--bot", *rich, "--rounds", rounds) for rounds in ("2M", "20M"))
    yield Figure("memory at ten times the rounds", long / short, "times", at_most=1.05)
    yield Figure("two workers over one", wall_seconds(1) / wall_seconds(2), "times", at_least=1.8)
    for preset in PRESETS:
        rules = charlie.Rules.preset(preset, penetration=0)
        [seat] = simulate("basic", None, rules, ROUNDS // 3).seats
        exact = charlie.score_chart(charlie.solve_chart(rules), rules).ev
        yield Figure(f"{preset}, from the solver", abs(seat.ev - exact) / seat.se, "SE", at_most=4)


if __name__ == "__main__":
    sys.exit(report(list(figures())))
