"""A chart as a PNG or an SVG."""

import io
import textwrap

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from charlie.blackjack.strategy.chart import UPCARDS, Chart
from charlie.blackjack.strategy.chart_layout import (
    BY_CARDS_NOTE,
    INK,
    LEGEND,
    ChartTable,
    legend_of,
    tables_of,
)

# Lengths are in cells.
_CELL_WIDTH_INCHES, _CELL_HEIGHT_INCHES = 0.36, 0.28
_MARGIN, _TABLE_WIDTH, _TABLE_EXTRA_HEIGHT, _ABREAST = 0.8, 12, 3.2, 3
_WIDTH = _ABREAST * _TABLE_WIDTH + _MARGIN
_FELT, _MUTED = "#14533c", "#5b6662"


def chart_picture(chart: Chart, image_format: str, title: str = "") -> bytes:
    """The bytes of a "png" or an "svg", the same each time."""
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    tables = tables_of(chart)
    top = _draw_heading(axes, title, bool(chart.by_cards))
    bottom = _draw_tables(axes, tables[:_ABREAST], top)
    bottom = _draw_tables(axes, tables[_ABREAST:], bottom)
    height = _draw_legend(axes, tables, bottom) + _MARGIN
    axes.set(xlim=(0, _WIDTH), ylim=(height, 0))
    figure.set_size_inches(_WIDTH * _CELL_WIDTH_INCHES, height * _CELL_HEIGHT_INCHES)
    data = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "charlie"}):
        metadata = {"Date": None} if image_format == "svg" else {}
        figure.savefig(data, format=image_format, dpi=130, facecolor="white", metadata=metadata)
    return data.getvalue()


def _draw_heading(axes: Axes, title: str, by_cards: bool) -> float:
    top = _MARGIN + 0.5
    for line in textwrap.wrap(title or "Strategy chart", 96, max_lines=4):
        _write(axes, _MARGIN, top, line, size=15, color=_FELT, weight="bold")
        top += 1.1
    guide = "Find your hand on the left and the dealer's upcard along the top."
    _write(axes, _MARGIN, top, f"{guide} {BY_CARDS_NOTE * by_cards}".strip(), color=_MUTED)
    return top + 1.2


def _draw_tables(axes: Axes, tables: list[ChartTable], top: float) -> float:
    """Put each table in the shortest column, and return the bottom of the longest."""
    bottoms = [top] * _ABREAST
    for table in tables:
        column = bottoms.index(min(bottoms))
        left, y = _MARGIN + column * _TABLE_WIDTH, bottoms[column]
        _write(axes, left, y + 0.5, table.title, size=12, weight="bold")
        for x, upcard in enumerate(UPCARDS, start=1):
            _draw_cell(axes, left + x, y + 1.2, upcard, _FELT, heading=True)
        for down, row in enumerate(table.rows):
            _draw_cell(axes, left, y + 2.2 + down, row.short, _FELT, heading=True)
            for x, code in enumerate(row.codes, start=1):
                _draw_cell(axes, left + x, y + 2.2 + down, code, LEGEND[code][1])
        bottoms[column] += len(table.rows) + _TABLE_EXTRA_HEIGHT
    return max(bottoms)


def _draw_legend(axes: Axes, tables: list[ChartTable], top: float) -> float:
    y = top
    for index, (code, (meaning, colour)) in enumerate(legend_of(tables).items()):
        down, across = divmod(index, 2 * _ABREAST)
        x, y = _MARGIN + across * _TABLE_WIDTH / 2, top + 1.3 * down
        _draw_cell(axes, x, y, code, colour)
        _write(axes, x + 1.2, y + 0.5, meaning)
    return y + 1


def _draw_cell(
    axes: Axes, x: float, y: float, text: str, colour: str, *, heading: bool = False
) -> None:
    axes.add_artist(Rectangle((x, y), 1, 1, facecolor=colour, edgecolor="white", linewidth=1.2))
    ink, weight = ("white", "bold") if heading else (INK, "normal")
    _write(axes, x + 0.5, y + 0.53, text, size=9, color=ink, weight=weight, align="center")


def _write(
    axes: Axes,
    x: float,
    y: float,
    text: str,
    *,
    size: int = 10,
    color: str = INK,
    weight: str = "normal",
    align: str = "left",
) -> None:
    axes.text(
        x, y, text, size=size, color=color, weight=weight, ha=align, va="center", parse_math=False
    )
