"""A chart in the terminal."""

from collections.abc import Collection

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from charlie.blackjack.strategy.chart import UPCARDS, Chart
from charlie.blackjack.strategy.chart_layout import (
    BY_CARDS_NOTE,
    INK,
    LEGEND,
    ChartTable,
    legend_of,
    tables_of,
)

__all__ = ["chart_tables"]

_MARKED = "bold #ffffff on #b3261e"


def chart_tables(chart: Chart, marked: Collection[tuple[str, str]] = ()) -> RenderableType:
    """The tables, abreast where they fit. `marked` cells, as `Chart.cell` names them, get a *."""
    tables = tables_of(chart)
    legend = [
        Text.assemble((f" {code:<2}", f"{INK} on {colour}"), f" {meaning}")
        for code, (meaning, colour) in legend_of(tables).items()
    ]
    parts: list[RenderableType] = [
        Columns([rich_table(table, marked) for table in group], padding=(0, 3))
        for group in (tables[:3], tables[3:])
        if group
    ]
    parts.append(Columns(legend, padding=(0, 2)))
    if chart.by_cards:
        parts.append(Text(BY_CARDS_NOTE))
    return Group(*parts)


def rich_table(table: ChartTable, marked: Collection[tuple[str, str]]) -> Text:
    text = Text(no_wrap=True)
    text.append(f"{table.title}\n    " + "".join(f" {up} " for up in UPCARDS) + "\n", "bold")
    for row in table.rows:
        text.append(f"{row.short:>3} ", "bold")
        for upcard, code in zip(UPCARDS, row.codes, strict=True):
            if (row.label, upcard) in marked:
                text.append(f"*{code:<2}", _MARKED)
            else:
                text.append(f" {code:<2}", f"{INK} on {LEGEND[code][1]}")
        text.append("\n")
    return text
