"""The results of a sweep, as JSON, rows of text, CSV, a plot and a page."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from charlie.blackjack.analysis.report import framed
from charlie.blackjack.analysis.reports import page, tables
from charlie.blackjack.analysis.reports.tables import Rows, margin, shown
from charlie.blackjack.analysis.result_types import SeatResult
from charlie.blackjack.game.rules import Rules
from charlie.files.atomic import FilePath, check_writable, write_atomically
from charlie.files.safe_csv import csv_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

REPORT_SUFFIXES = (".html", ".htm", ".png", ".svg", ".csv", ".json")
_LUCK_FREE = ("ev", "se", "win_per_100", "win_per_100_se", "score", "score_low", "score_high")
_INCHES = (11.2, 4.4)
_TITLE = "Luck-free EV and SCORE, with 95% intervals"


@dataclass(frozen=True, slots=True)
class SweepRow:
    """One cell. `given` is the bot as it was named, and `varied` the values that make the cell."""

    given: str
    varied: Mapping[str, Any]
    rules: Rules
    engine: str
    seat: SeatResult

    def figures(self) -> dict[str, Any]:
        """The luck-free figures, and then those from the real chips."""
        seat = self.seat
        return {key: getattr(seat.luck_free, key, None) for key in _LUCK_FREE} | {
            "sd_per_100": seat.sd_per_100,
            "chips_ev": seat.ev,
            "chips_se": seat.se,
            "rounds_played": seat.rounds_played,
            "engine": self.engine,
        }


@dataclass(frozen=True, slots=True)
class Sweep:
    """What `sweep` returns: a row for each bot under each choice of rules and options."""

    rules: Rules
    rounds: int
    seed: int
    seconds: float
    rows: tuple[SweepRow, ...]
    notes: tuple[str, ...]
    command: str
    interrupted: bool = False

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `charlie sweep --json`."""
        rows = [
            {"bot": row.seat.bot, "rules": row.rules.to_dict(), "varied": dict(row.varied)}
            | row.figures()
            | {"luck_free": row.seat.luck_free and asdict(row.seat.luck_free)}
            for row in self.rows
        ]
        facts = {key: getattr(self, key) for key in ("rounds", "seed", "seconds", "interrupted")}
        return {
            "version": 1,
            **facts,
            "command": self.command,
            "notes": [*self.notes],
            "rows": rows,
        }

    def to_pandas(self) -> "DataFrame":
        """The rows of `to_csv`."""
        from pandas import DataFrame

        return DataFrame(self._records())

    def to_csv(self) -> str:
        """A row for each cell, and a column for each option that varies, rule and figure."""
        records = self._records()
        columns = list(dict.fromkeys(key for record in records for key in record))
        return csv_text([columns, *([record.get(key) for key in columns] for record in records)])

    def to_html(self) -> str:
        """One page that needs no other file and no script."""
        from charlie.blackjack.analysis.reports.plot_style import inline_svg

        systems = {row.given: row.seat.system for row in reversed(self.rows) if row.seat.system}
        return page.page(
            "Sweep",
            f"{len(self.rows):,} cells of {self.rounds:,} rounds, on common shoes",
            *([page.warning(INTERRUPTED)] if self.interrupted else []),
            *map(page.warning, self.notes),
            page.section("Results", page.table(*self.table())),
            page.section(_TITLE, inline_svg(self._draw, _INCHES, "sweep", _TITLE)),
            page.section("The game", page.facts(self.fact_rows()), page.code(self.command)),
            *(
                page.section(bot, page.facts(tables.system_rows(s)))
                for bot, s in reversed(systems.items())
            ),
        )

    def write_report(self, path: FilePath) -> None:
        """Write a page (.html), the plot (.png or .svg), or the figures (.csv or .json)."""
        check_writable(path, REPORT_SUFFIXES)
        suffix = Path(path).suffix.lower()
        if suffix in (".png", ".svg"):
            from charlie.blackjack.analysis.reports.plot_style import picture

            write_atomically(path, picture(self._draw, _INCHES, suffix, _TITLE))
            return
        forms: dict[str, Callable[[], str]] = {
            ".csv": self.to_csv,
            ".json": lambda: json.dumps(self.to_dict(), allow_nan=False),
        }
        write_atomically(path, forms.get(suffix, self.to_html)().encode(errors="backslashreplace"))

    def fact_rows(self) -> Rows:
        rounds = f"{self.rounds:,} a cell, in {self.seconds:.1f} s"
        return [["Base rules", self.rules.describe()], ["Seed", str(self.seed)], ["Rounds", rounds]]

    def table(self) -> tuple[Rows, str]:
        """The rows of text, and how their columns are aligned."""
        keys = list(self.rows[0].varied) if self.rows else []
        rows = [["Bot", *keys, "EV", "95%", "Win/100", "SD/100", "SCORE", "95%"]]
        for row in self.rows:
            calm, figures = row.seat.luck_free, row.figures()
            rows.append(
                [
                    *(row.given, *map(as_typed, row.varied.values())),
                    *(shown(figures["ev"], "+.3%"), margin(figures["se"], ".3%")),
                    *(shown(figures["win_per_100"], "+,.2f"), shown(row.seat.sd_per_100, ",.1f")),
                    *(
                        shown(figures["score"], ",.2f"),
                        tables.score_interval(calm) if calm else "-",
                    ),
                ]
            )
        return rows, "<" * (1 + len(keys)) + ">" * 6

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"bot": row.given}
            | {k: v if isinstance(v, int | float) else as_typed(v) for k, v in row.varied.items()}
            | row.rules.to_dict()
            | row.figures()
            | {"rounds": self.rounds, "seed": self.seed}
            for row in self.rows
        ]

    def _draw(self, figure: "Figure") -> None:
        from charlie.blackjack.analysis.reports.sweep_plot import draw_sweep

        cells = [
            ({"bot": r.given} | {k: as_typed(v) for k, v in r.varied.items()}, r.seat.luck_free)
            for r in self.rows
        ]
        draw_sweep(figure, cells)

    def _repr_html_(self) -> str:
        return framed(self.to_html())


INTERRUPTED = "Interrupted: these are the cells finished so far."


def as_typed(value: object) -> str:
    """A value as it is written in an option.

    >>> as_typed(True), as_typed({2: 4}), as_typed([1, 2]), as_typed("late")
    ('true', '{2=4}', '[1,2]', 'late')
    """
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{key}={as_typed(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(as_typed, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)
