"""Default evolutions: how near the best chart they end, in how many rounds, and how soon."""

import sys

from charlie import Rules
from charlie.blackjack.learning.evolution.run import Evolution
from charlie.blackjack.learning.evolution.settings import Settings
from charlie.headless.executors import open_executor
from tests.benchmarks.harness import Figure, report

# Preset, selection, seeds, and the most regret in percentage points.
RUNS = [
    ("classic", "tournament", (1, 2, 3, 4, 5), 0.05),
    ("charlie", "tournament", (1,), 0.15),
    ("vegas", "tournament", (1,), 0.05),
    ("european", "tournament", (1,), 0.05),
    ("single-deck", "tournament", (1,), 0.05),
    ("classic", "roulette", (1, 2), None),
    ("classic", "ranked", (1, 2), None),
]


def figures():
    finals = []
    for preset, selection, seeds, most in RUNS:
        for seed in seeds:
            evolution = Evolution(Rules.preset(preset), Settings(selection=selection), seed)
            with open_executor(gil_free=True) as executor:
                history = list(evolution.generations(executor))
            finals.append(history[-1])
            name = f"{preset}, {selection}, seed {seed}"
            yield Figure(name, 100 * (evolution.best_ev - history[-1].ev), "points", at_most=most)
            if preset == "classic":
                regret = 100 * (evolution.best_ev - history[49].ev)
                yield Figure("  at generation 50", regret, "points")
    yield Figure("most rounds", max(g.rounds for g in finals) / 1e9, "billion", at_most=6)
    yield Figure("longest run", max(g.seconds for g in finals), "s", at_most=180)


if __name__ == "__main__":
    sys.exit(report(list(figures())))
