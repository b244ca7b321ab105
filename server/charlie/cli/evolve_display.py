"""An evolution in the terminal: live while it runs, and beside the best chart at the end."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from charlie.blackjack.learning.evolution.run import Evolution
from charlie.blackjack.solver.score import Score
from charlie.blackjack.strategy.chart_display import chart_tables, rich_table
from charlie.blackjack.strategy.chart_layout import tables_of
from charlie.cli.output import print_table

_BARS, _PLAIN_BARS = "▁▂▃▄▅▆▇█", "_.:-=+*#"
_TREND_WIDTH = 34
_THREE_TABLES_WIDE = 108
_SECONDS_BETWEEN_LINES, _SECONDS_BETWEEN_FRAMES = 2.0, 0.1
_ENDINGS = {
    "generations": "Finished",
    "stagnation": "Stopped on stagnation",
    "time": "Stopped at the time limit",
    None: "Interrupted",
}


@contextmanager
def watching(evolution: Evolution) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each generation. It shows the run on stderr."""
    console = Console(stderr=True)
    if not (sys.stderr.isatty() and console.is_interactive):
        yield _at_most_every(
            _SECONDS_BETWEEN_LINES, lambda: print(_progress_line(evolution), file=sys.stderr)
        )
        return
    with Live(
        Text("Playing the first generation..."),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        vertical_overflow="crop",
    ) as live:
        yield _at_most_every(
            _SECONDS_BETWEEN_FRAMES, lambda: live.update(frame(evolution, console), refresh=True)
        )


def frame(evolution: Evolution, console: Console) -> RenderableType:
    """The three main tables and the trend, in 23 lines of 80 columns."""
    last = evolution.history[-1]
    marked = set(last.wrong_cells)
    hard, soft, pairs = (rich_table(table, marked) for table in tables_of(last.chart)[:3])
    for table in (hard, soft, pairs):
        table.remove_suffix("\n")
    fitness = [each.mean_fitness for each in evolution.history]
    bars = _PLAIN_BARS if console.options.ascii_only else _BARS
    wrong = f"* wrong cells: {len(marked)}"
    if by_cards := sum("cards" in label for label, _ in marked):
        wrong += f" ({by_cards} not shown)"
    figures = Text.assemble(
        f"Exact EV {last.ev:+.3%}, best {evolution.best_ev:+.3%}\n{wrong}\n",
        f"Fitness: mean {last.mean_fitness:+.2%}, top {last.best_fitness:+.2%}\n",
        (sparkline(fitness, _TREND_WIDTH, bars), "green"),
    )
    grid = Table.grid(padding=(0, 3))
    if console.width >= _THREE_TABLES_WIDE:
        grid.add_row(hard, Group(soft, "", figures), pairs)
    else:
        grid.add_row(Group(hard, figures), Group(soft, pairs))
    return Group(Text(_position(evolution), "bold", no_wrap=True), grid)


def sparkline(values: Sequence[float], width: int, bars: str = _BARS) -> str:
    """The whole series, as the means of at most `width` stretches.

    >>> sparkline([-7, -7, -4, -2, 0, 0], 3)
    '▁▅█'
    """
    count = min(width, len(values))
    parts = [
        values[n * len(values) // count : (n + 1) * len(values) // count] for n in range(count)
    ]
    means = [sum(part) / len(part) for part in parts]
    low, span = min(means), max(means) - min(means) or 1
    return "".join(bars[round((mean - low) / span * (len(bars) - 1))] for mean in means)


def print_comparison(evolution: Evolution, score: Score) -> None:
    last = evolution.history[-1]
    print(evolution.rules.describe())
    print(
        f"{_ENDINGS[evolution.stopped_by]} after generation {last.number:,}: "
        f"{last.rounds:,} rounds in {last.seconds:,.1f} s, seed {evolution.seed}\n"
    )
    Console().print(chart_tables(last.chart, {(m.row, m.upcard) for m in score.mistakes}))
    if score.mistakes:
        print(f"\nCells (*) that cost against the best chart: {len(score.mistakes)}")
        rows = [[m.row, m.upcard, m.played, m.best, f"{m.cost:.5%}"] for m in score.mistakes]
        print_table([["Hand", "Upcard", "Plays", "Best", "Cost"], *rows], "<<<<>")
    else:
        print("\nNo cell costs anything against the best chart.")
    print("\nExact EV, per round dealt:")
    summary = {"Evolved chart": f"{score.ev:+.4%}", "Best chart": f"{score.best_ev:+.4%}"}
    print_table([*summary.items(), ("Regret", f"{score.regret:z.4%}")], "<>")


def _position(evolution: Evolution) -> str:
    last = evolution.history[-1]
    return (
        f"Generation {last.number:,} of {evolution.settings.generations:,}, "
        f"{last.rounds:,} rounds, {last.seconds:,.0f} s"
    )


def _progress_line(evolution: Evolution) -> str:
    last = evolution.history[-1]
    return (
        f"{_position(evolution)}: mean fitness {last.mean_fitness:+.2%}, "
        f"exact EV {last.ev:+.3%}, wrong cells {len(last.wrong_cells)}"
    )


def _at_most_every(seconds: float, show: Callable[[], None]) -> Callable[[], None]:
    due = 0.0

    def show_if_due() -> None:
        nonlocal due
        if time.monotonic() >= due:
            show()
            due = time.monotonic() + seconds

    return show_if_due
