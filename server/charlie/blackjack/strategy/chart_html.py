"""A chart as a piece of HTML, with inline styles because notebooks drop style sheets."""

from charlie.blackjack.strategy.chart_layout import (
    BY_CARDS_NOTE,
    INK,
    LEGEND,
    ChartRows,
    ChartTable,
    legend_of,
    tables_of,
)
from charlie.blackjack.strategy.chart_rows import UPCARDS

_ABREAST = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:16px"


def chart_html(chart: ChartRows) -> str:
    """The tables and their legend."""
    tables = tables_of(chart)
    legend = " ".join(
        f"{_coloured('span', code)} {meaning}" for code, (meaning, _) in legend_of(tables).items()
    )
    note = f"<p>{BY_CARDS_NOTE}</p>" if chart.by_cards else ""
    return f'<div style="{_ABREAST}">{"".join(map(_table, tables))}</div><p>{legend}</p>{note}'


def _table(table: ChartTable) -> str:
    head = "".join(f'<th scope="col">{upcard}</th>' for upcard in UPCARDS)
    rows = "".join(
        f'<tr><th scope="row">{row.short}</th>'
        f"{''.join(_coloured('td', code) for code in row.codes)}</tr>"
        for row in table.rows
    )
    return f"<table><caption>{table.title}</caption><tr><td></td>{head}</tr>{rows}</table>"


def _coloured(tag: str, code: str) -> str:
    style = f"background:{LEGEND[code][1]};color:{INK};padding:2px 6px;text-align:center"
    return f'<{tag} style="{style}">{code}</{tag}>'
