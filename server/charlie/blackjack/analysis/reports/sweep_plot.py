"""A sweep's EVs and SCOREs, along the dimension that has the most values."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from charlie.blackjack.analysis.reports.plot_style import MUTED, SERIES, label
from charlie.blackjack.analysis.result_types import LuckFreeResult
from charlie.headless.moments import Z95

_MOST_NAMED_LINES = 21
_MARKERS = "os^"


def draw_sweep(
    figure: Figure, cells: Sequence[tuple[Mapping[str, str], LuckFreeResult | None]]
) -> None:
    """A cell is its value in each dimension, and its figures."""
    values = {
        key: list(dict.fromkeys(cell[key] for cell, _ in cells))
        for key in (cells[0][0] if cells else ["bot"])
    }
    along = max(values, key=lambda key: (key != "bot" and len(values[key]) > 1, len(values[key])))
    lines = defaultdict[str, list[tuple[int, LuckFreeResult]]](list)
    for cell, figures in cells:
        others = [key for key in values if key != along and (key == "bot" or len(values[key]) > 1)]
        name = ", ".join(cell[key] if key == "bot" else f"{key} {cell[key]}" for key in others)
        if figures:
            lines[name].append((values[along].index(cell[along]), figures))

    evs, scores = figure.subplots(1, 2, sharex=True)
    for number, (name, points) in enumerate(lines.items()):
        places, found = [place for place, _ in points], [figures for _, figures in points]
        marker = _MARKERS[number // len(SERIES) % len(_MARKERS)]
        style = {"fmt": marker + "-" * (along != "bot"), "markersize": 4, "linewidth": 1.2}
        margins = [Z95 * (each.se or 0) for each in found]
        evs.errorbar(places, [each.ev for each in found], margins, label=label(name, 48), **style)
        middles = [each.score or 0 for each in found]
        below = [(each.score or 0) - (each.score_low or 0) for each in found]
        above = [(each.score_high or 0) - (each.score or 0) for each in found]
        scores.errorbar(places, middles, [below, above], **style)
    for axes, title in ((evs, "EV"), (scores, "SCORE")):
        axes.axhline(0, color=MUTED, linewidth=0.8, zorder=1)
        axes.set(title=title, xlabel=along, xlim=(-0.4, len(values[along]) - 0.6))
        names = [label(each, 22) for each in values[along]]
        crowded = sum(map(len, names)) > 50
        axes.set_xticks(
            range(len(names)), names, rotation=30 * crowded, ha="right" if crowded else "center"
        )
    evs.yaxis.set_major_formatter(PercentFormatter(1))
    if any(lines) and len(lines) <= _MOST_NAMED_LINES:
        figure.legend(loc="outside right upper")
