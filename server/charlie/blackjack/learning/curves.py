"""Learning curves."""

import os
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from charlie.files.atomic import check_writable, write_atomically
from charlie.files.safe_csv import csv_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Series = Mapping[str, Sequence[tuple[float, float]]]

PICTURES = (".png", ".svg")

_INCHES = (8.0, 4.8)
# The axis is linear within this many points of the best chart, and logarithmic further out.
_LINEAR_POINTS = 0.1


def check_curve_path(path: Path) -> None:
    check_writable(path, PICTURES)
    check_writable(path.with_suffix(".csv"))


def write_curve(path: str | os.PathLike[str], title: str, series: Series, best_ev: float) -> None:
    """Plot each series of (rounds, EV) as PNG or SVG, with its numbers in a CSV beside it."""
    from matplotlib.ticker import EngFormatter

    from charlie.blackjack.analysis.reports import plot_style

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        for index, (name, points) in enumerate(series.items()):
            rounds, gaps = [n for n, _ in points], [100 * (ev - best_ev) for _, ev in points]
            colour = plot_style.SERIES[index % len(plot_style.SERIES)]
            axes.plot(rounds, gaps, ".-", color=colour, markersize=3, label=plot_style.label(name))
        axes.axhline(0, color=plot_style.MUTED, linestyle="--", label=f"Best chart, {best_ev:+.3%}")
        axes.set_yscale("symlog", linthresh=_LINEAR_POINTS)
        axes.yaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.set_ylim(top=max(axes.dataLim.ymax, 0) + _LINEAR_POINTS / 4)
        axes.set(xlabel="Rounds of training", ylabel="EV beside the best chart, in % points")
        axes.set_title(textwrap.fill(plot_style.label(title, 240), 80), fontsize=9)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    target = Path(path)
    rows = [(name, *point) for name, points in series.items() for point in points]
    write_atomically(target, plot_style.picture(draw, _INCHES, target.suffix, title))
    write_atomically(
        target.with_suffix(".csv"), csv_text([("series", "rounds", "ev"), *rows]).encode()
    )
