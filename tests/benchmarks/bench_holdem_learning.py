"""Train hold'em's `regressor` afresh, and measure it and a risk-averse twin."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.bench_mlp import charlie
from tests.benchmarks.harness import Figure, report

HEADS_UP_HANDS, SIX_SEAT_HANDS = 30_000, 12_000
TWIN_HANDS, RISK_AVERSION = "30k", 30


def train(path, *options):
    return charlie("train", "regressor", "--game=holdem", "--seed=1", f"--out={path}", *options)


def first_seat(bots, hands):
    specs = [f"--bot={bot}" for bot in bots]
    return charlie("simulate", "--game=holdem", *specs, f"--rounds={hands}", "--seed=1")["seats"][0]


def strength(player):
    yield Figure("Training", train(player)["seconds"], "s", at_most=600)
    for other in ("random", "caller", "tight"):
        words = ["--game=holdem", player, other, f"--rounds={HEADS_UP_HANDS}", "--seed=1"]
        standings = charlie("arena", *words)["standings"]
        heads_up = next(each for each in standings if each["bot"] != other)
        six = first_seat([player, *[other] * 5], SIX_SEAT_HANDS)
        for name, found in ((f"Against {other}", heads_up), (f"Against five {other}", six)):
            yield Figure(name, found["bb_per_100"], "bb/100")
            least = None if other == "tight" else 0
            yield Figure("  its interval's low end", found["low"], "bb/100", at_least=least)


def twins(folder):
    spreads = []
    for name, aversion in (("Neutral", 0), ("Risk-averse", RISK_AVERSION)):
        path, others = folder / f"{name}.safetensors", ["tight", "caller", "random"]
        against = [f"--against={other}" for other in others]
        train(path, f"--hands={TWIN_HANDS}", f"--risk-aversion={aversion}", *against)
        found = first_seat([path, *others], SIX_SEAT_HANDS)
        spreads.append(found["se"] * SIX_SEAT_HANDS**0.5 / 100)
        yield Figure(f"{name} twin", found["bb_per_100"], "bb/100")
        yield Figure("  its standard deviation", spreads[-1], "bb a hand")
    yield Figure("Risk-averse over neutral", spreads[1] / spreads[0], "times", at_most=0.7)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(report([*strength(Path(name) / "player.safetensors"), *twins(Path(name))]))
