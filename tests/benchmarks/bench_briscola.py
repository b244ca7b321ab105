"""The shares of Briscola games that the shipped bots win, at the plain engine's table.

Name further networks' files to measure those too.
"""

import sys
import time
from random import Random

from charlie_briscola import DECK
from charlie_briscola.trained import Expert
from tests.benchmarks.bench_mlp import charlie
from tests.benchmarks.harness import Figure, report
from tests.briscola.learning.plain_games import plain_game

# The games of each pair, and the least percentages against `random` and `greedy`.
TARGETS = {"gru": (20_000, 91, 80), "mlp": (20_000, 93, 84), "expert": (5_000, 94, 86)}
TIMED_GAMES = 50


def seats(bot, other, games):
    words = ["--game=briscola", f"--bot={bot}", f"--bot={other}", f"--rounds={games}", "--seed=1"]
    return charlie("simulate", *words)["seats"]


def milliseconds_a_play():
    expert, random, spent = Expert(), Random(1), []
    expert.prepare(None)

    def timed(seat, turn):
        started = time.perf_counter()
        card = expert.play(turn)
        spent.append(time.perf_counter() - started)
        return card

    for _ in range(TIMED_GAMES):
        plain_game(random.sample(DECK, len(DECK)), timed)
    return 1000 * sum(spent) / len(spent)


def figures(files):
    for bot, (games, *least) in (TARGETS | dict.fromkeys(files, (20_000, None, None))).items():
        for other, share in zip(("random", "greedy"), least, strict=True):
            wins = seats(bot, other, games)[0]["wins"]
            yield Figure(f"{bot} against {other}", 100 * wins, "%", at_least=share)
    expert, mlp = (seat["wins"] for seat in seats("expert", "mlp", TARGETS["expert"][0]))
    decided = 100 * expert / (expert + mlp)
    yield Figure("expert against mlp, of decided games", decided, "%", at_least=55)
    yield Figure("expert's mean time", milliseconds_a_play(), "ms", at_most=10)


if __name__ == "__main__":
    sys.exit(report(list(figures(sys.argv[1:]))))
