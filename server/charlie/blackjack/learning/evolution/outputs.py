"""An evolution's history as a CSV and as a plot."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from charlie.files.safe_csv import csv_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from charlie.blackjack.learning.evolution.run import Generation

_COLUMNS = ("generation", "rounds", "seconds", "best_fitness", "mean_fitness", "ev", "wrong_cells")
_INCHES = (8.0, 6.0)
_LINEAR_BELOW_POINTS = 0.01


def generations_csv(history: Sequence["Generation"]) -> str:
    """A row for each generation. `wrong_cells` is their number."""
    rows = [
        (
            each.number,
            each.rounds,
            round(each.seconds, 3),
            each.best_fitness,
            each.mean_fitness,
            each.ev,
            len(each.wrong_cells),
        )
        for each in history
    ]
    return csv_text([_COLUMNS, *rows])


def fitness_plot(
    history: Sequence["Generation"], best_ev: float, form: str = "png", title: str = ""
) -> bytes:
    """Fitness and exact EV by generation, and below them the regret, as "png" or "svg"."""
    from charlie.blackjack.analysis.reports import plot_style

    def draw(figure: "Figure") -> None:
        _draw(figure, history, best_ev)
        figure.suptitle(textwrap.fill(title, 120), fontsize=8, color=plot_style.MUTED)

    return plot_style.picture(draw, _INCHES, form, "Fitness and exact EV by generation")


def _draw(figure: "Figure", history: Sequence["Generation"], best_ev: float) -> None:
    from matplotlib.ticker import MaxNLocator

    from charlie.blackjack.analysis.reports.plot_style import MUTED, SERIES

    above, below = figure.subplots(2, sharex=True)
    numbers = [each.number for each in history]
    marker = "o" if len(history) == 1 else ""
    for name, values, colour, width in (
        ("Best fitness", [100 * each.best_fitness for each in history], SERIES[1], 1),
        ("Mean fitness", [100 * each.mean_fitness for each in history], SERIES[2], 1),
        ("Evolved chart, exact EV", [100 * each.ev for each in history], SERIES[0], 2),
    ):
        above.plot(numbers, values, label=name, color=colour, linewidth=width, marker=marker)
    above.axhline(100 * best_ev, color=MUTED, linestyle="--", label=f"Best chart, {best_ev:+.3%}")
    above.set(title="Fitness and exact EV", ylabel="% of the bet, per round")
    above.legend(loc="lower right")
    regrets = [100 * (best_ev - each.ev) for each in history]
    below.plot(numbers, regrets, linewidth=2, marker=marker)
    below.set_yscale("symlog", linthresh=_LINEAR_BELOW_POINTS, linscale=0.5)
    below.set_ylim(min([0, *regrets]), 2 * max([_LINEAR_BELOW_POINTS, *regrets]))
    below.set(title="Regret against the best chart", xlabel="Generation", ylabel="% points")
    below.yaxis.set_major_formatter("{x:g}")
    below.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
