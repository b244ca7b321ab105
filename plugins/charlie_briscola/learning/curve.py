"""The plot of a training run."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from charlie.toolkit import csv_text, write_atomically
from charlie.toolkit.plots import picture
from charlie_briscola.learning.run import TESTED_AGAINST, Test

_INCHES = (8.0, 4.8)
_ROLLED_TESTS = 5


def write_curve(path: Path, title: str, tests: Sequence[Test]) -> None:
    """Plot the rolling share of games lost to each opponent, with its numbers in a CSV."""
    games, lost = [test.games for test in tests], np.array([test.lost for test in tests])
    starts = (max(end - _ROLLED_TESTS, 0) for end in range(1, len(tests) + 1))
    rolling = np.array([lost[start:end].mean(axis=0) for end, start in enumerate(starts, 1)])

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for column, name in enumerate(TESTED_AGAINST):
            (line,) = axes.plot(games, rolling[:, column], label=name)
            axes.plot(games, lost[:, column], ".", color=line.get_color(), markersize=3, alpha=0.5)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set(xlabel="Games of training", title=title, xlim=0, ylim=0)
        axes.set_ylabel(f"Games lost (the lines average {_ROLLED_TESTS} tests)")
        axes.legend(title="Against", loc="upper left", bbox_to_anchor=(1, 1))

    rows = [
        (test.games, *each)
        for test, rolled in zip(tests, rolling.round(4).tolist(), strict=True)
        for each in zip(TESTED_AGAINST, test.won, test.lost, rolled, strict=True)
    ]
    heading = ("games", "against", "won", "lost", "rolling_lost")
    write_atomically(path, picture(draw, _INCHES, path.suffix, title))
    write_atomically(path.with_suffix(".csv"), csv_text([heading, *rows]).encode())
