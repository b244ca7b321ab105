"""A seat's bankroll paths and its EV by count."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase
from matplotlib.ticker import EngFormatter, FuncFormatter, MaxNLocator, PercentFormatter

from charlie.blackjack.analysis.reports import tables
from charlie.blackjack.analysis.reports.plot_style import FELT, MUTED, PALE, RED, label, png
from charlie.blackjack.analysis.result_types import SeatResult, TableResult
from charlie.blackjack.strategy.chart_layout import INK
from charlie.core.money import CENTS
from charlie.headless.moments import Z95

PLOT_INCHES = (5.6, 3.9)
_HEADING_INCHES = 0.9


def report_png(simulation: TableResult) -> bytes:
    width, height = PLOT_INCHES
    heights = [_HEADING_INCHES, *[height + 0.5] * len(simulation.seats)]

    def draw(figure: Figure) -> None:
        heading, *rows = figure.subfigures(len(heights), height_ratios=heights, squeeze=False).flat
        title = f"{tables.rounds_in_words(simulation)}, seed {label(str(simulation.seed))}"
        title += ", interrupted" * simulation.interrupted
        title += ", with an unreported companion" if simulation.companion else ""
        heading.text(0.01, 0.85, title, size=15, weight="bold", color=FELT, va="top")
        rules = textwrap.fill(simulation.rules.describe(), 160)
        heading.text(0.01, 0.5, rules, color=MUTED, va="top")
        for number, (row, seat) in enumerate(zip(rows, simulation.seats, strict=True), start=1):
            ev = f"EV {tables.shown(seat.ev, '+.3%')} {tables.margin(seat.se, '.3%').strip('-')}"
            name = f"Seat {number}: {label(seat.bot)}    {ev}"
            row.suptitle(name, x=0.01, ha="left", size=12, weight="bold")
            left, right = row.subfigures(1, 2, squeeze=False).flat
            draw_paths(left, seat).set_title("Bankroll paths")
            draw_counts(right, seat).set_title("EV by count, with 95% intervals")

    return png(draw, (2 * width, sum(heights)))


def draw_paths(figure: FigureBase, seat: SeatResult) -> Axes:
    """Sample bankrolls, over the expected one and the band that holds 95% of them."""
    axes = figure.subplots()
    start, step = seat.bankroll_cents, seat._path_step
    paths = [path for path in seat._paths if len(path) > 1]
    for path in paths:
        rounds = range(0, step * len(path), step)
        axes.plot(rounds, [(start + cents) / CENTS for cents in path], linewidth=0.9, alpha=0.85)
    last = step * (max(map(len, paths)) - 1) if paths else max(seat.rounds_dealt, 1)
    # Closer together at the start, where the band bends most.
    hundreds = [last / 100 * (point / 60) ** 2 for point in range(61)]
    at = [100 * h for h in hundreds]
    expected = [start / CENTS + (seat.win_per_100 or 0) * h for h in hundreds]
    swings = [Z95 * (seat.sd_per_100 or 0) * h**0.5 for h in hundreds]
    low, high = ([e + sign * s for e, s in zip(expected, swings, strict=True)] for sign in (-1, 1))
    axes.plot(at, expected, color=INK, linestyle="--", linewidth=1.2, label="Expected")
    axes.fill_between(at, low, high, color=PALE, alpha=0.35, linewidth=0, label="95% of paths")
    if axes.get_ylim()[0] <= 0:
        axes.axhline(0, color=RED, linewidth=1, linestyle=":", label="Ruin")
    axes.set(xlim=(0, last), xlabel="Rounds", ylabel="Chips")
    axes.xaxis.set(major_locator=MaxNLocator(6, integer=True), major_formatter=EngFormatter(sep=""))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda chips, _: f"{chips:,.12g}"))
    axes.legend(loc="lower left" if (seat.win_per_100 or 0) < 0 else "upper left")
    return axes


def draw_counts(figure: FigureBase, seat: SeatResult) -> Axes:
    """The EV at each common count, above how often it comes."""
    grid = figure.add_gridspec(2, height_ratios=(3, 1))
    axes = figure.add_subplot(grid[0])
    below = figure.add_subplot(grid[1], sharex=axes)
    axes.tick_params(labelbottom=False)
    rows = tables.common_counts(seat)
    points = [(row.count, row.ev, Z95 * (row.se or 0)) for row in rows if row.ev is not None]
    for colour, winning in ((FELT, True), (RED, False)):
        if chosen := [point for point in points if (point[1] > 0) == winning]:
            counts, evs, margins = zip(*chosen, strict=True)
            axes.errorbar(counts, evs, margins, fmt="o", color=colour, markersize=4, linewidth=1)
    if points:
        axes.axhline(0, color=MUTED, linewidth=0.8, zorder=1)
    else:
        axes.text(0.5, 0.5, "No rounds played", ha="center", color=MUTED, transform=axes.transAxes)
    axes.set_ylabel("EV")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    below.bar([row.count for row in rows], [row.frequency for row in rows], color=PALE)
    below.set(xlabel="Count before the bet", ylabel="Frequency")
    below.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
    below.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=(1, 2, 5, 10)))
    below.xaxis.set_major_formatter(FuncFormatter(lambda c, _: f"{c:+.0f}" if c else "0"))
    figure.align_ylabels()
    return axes
