"""Default regressor players: how near the best chart they end, and how soon."""

import sys
import time

from charlie import RegressorPlayer, Rules, score_chart
from charlie.blackjack.learning.regressor.run import ROUNDS_ALONE
from tests.benchmarks.harness import Figure, report

# Preset, and the most regret in percentage points.
RUNS = [("classic", 0.5), ("vegas", 0.5), ("european", 0.5), ("charlie", None)]


def figures():
    for preset, most in RUNS:
        rules, start = Rules.preset(preset), time.process_time()
        player = RegressorPlayer(rules=rules, seed=1).train(ROUNDS_ALONE)
        seconds = time.process_time() - start
        regret = 100 * score_chart(player.chart_for(rules), rules).regret
        yield Figure(preset, regret, "points", at_most=most)
        yield Figure("  training", seconds, "CPU s", at_most=300)


if __name__ == "__main__":
    sys.exit(report(list(figures())))
