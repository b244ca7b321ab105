"""A chart as titled tables, with the colours and the legend that every picture of it shares."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from charlie.blackjack.strategy.chart_rows import PAIR_NAMES, CardsKey, Row, row_label

INK = "#1c2321"
LEGEND = {
    "H": ("hit", "#f1efe7"),
    "S": ("stand", "#f4cf63"),
    "Dh": ("double, else hit", "#7fcb94"),
    "Ds": ("double, else stand", "#bfdf7a"),
    "P": ("split", "#86bdf0"),
    "Rh": ("surrender, else hit", "#f2998c"),
    "Rs": ("surrender, else stand", "#f3b0cf"),
    "Rp": ("surrender, else split", "#c5a8ee"),
}
BY_CARDS_NOTE = "A row for a number of cards overrides the row of its total."


class ChartRows(Protocol):
    """What a layout reads of a `Chart`, whose own module imports this one to draw itself."""

    @property
    def pairs(self) -> Mapping[int, Row]: ...

    @property
    def by_cards(self) -> Mapping[CardsKey, Row]: ...

    def printed_totals(self, kind: str) -> dict[int, Row]: ...


@dataclass(frozen=True, slots=True)
class TableRow:
    """`label` is the row's full name, and `short` its name within the table."""

    label: str
    short: str
    codes: Row


@dataclass(frozen=True, slots=True)
class ChartTable:
    title: str
    rows: list[TableRow]


def tables_of(chart: ChartRows) -> list[ChartTable]:
    """Hard, soft and pairs, and then the tables for each number of cards."""
    tables = [
        _totals(kind, chart.printed_totals(kind), f"{kind.title()} totals")
        for kind in ("hard", "soft")
    ]
    pairs = [
        TableRow(row_label("pair", value), f"{name},{name}", chart.pairs[value])
        for value, name in PAIR_NAMES.items()
    ]
    tables.append(ChartTable("Pairs", pairs))
    for cards, kind in sorted({(cards, kind) for kind, _, cards in chart.by_cards}):
        rows = {t: row for (k, t, n), row in chart.by_cards.items() if (k, n) == (kind, cards)}
        tables.append(_totals(kind, rows, f"{kind.title()} totals, {cards} cards", cards))
    return tables


def legend_of(tables: list[ChartTable]) -> dict[str, tuple[str, str]]:
    """The meaning and the colour of each code in use."""
    used = {code for table in tables for row in table.rows for code in row.codes}
    return {code: entry for code, entry in LEGEND.items() if code in used}


def _totals(kind: str, rows: dict[int, Row], title: str, cards: int | None = None) -> ChartTable:
    return ChartTable(
        title, [TableRow(row_label(kind, n, cards), str(n), row) for n, row in rows.items()]
    )
