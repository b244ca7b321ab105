"""Reading and writing chart files."""

import csv
import io
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from charlie.blackjack.game.rules import RulesLike, as_rules
from charlie.blackjack.strategy.chart import UPCARDS, Chart, check_is_chart
from charlie.blackjack.strategy.chart_layout import tables_of
from charlie.blackjack.strategy.reading.assembly import Assembly
from charlie.blackjack.strategy.reading.grid import CORNER, read_sheets
from charlie.blackjack.strategy.reading.long_form import is_long_form, long_form_rows
from charlie.blackjack.strategy.reading.tables import TableFinder
from charlie.files.atomic import check_writable, write_atomically

__all__ = ["SUFFIXES", "chart_csv", "read_chart", "read_charts", "write_chart"]

SUFFIXES = (".csv", ".xlsx", ".png", ".svg")

Notes = Callable[[str], object]


def read_chart(
    path: str | os.PathLike[str], rules: RulesLike = None, *, notes: Notes | None = None
) -> Chart:
    """The chart in a file, or in a folder of hard, soft and pair files; else `BadChart`.

    `rules` settles cells such as `Y/N`. Each assumption goes to `notes`, by default to stderr.
    """
    charts = read_charts(path, notes=notes)
    if rules is None and charts[True] != charts[False]:
        (notes or _say_once)(f"{path}: Y/N and Pd split, as if doubling after a split is allowed")
    return charts[as_rules(rules).double_after_split]


def read_charts(path: str | os.PathLike[str], *, notes: Notes | None = None) -> dict[bool, Chart]:
    """Both readings of a file, by whether doubling after a split is allowed."""
    rows = [
        row
        for sheet in read_sheets(Path(path))
        for row in (long_form_rows(sheet) if is_long_form(sheet) else TableFinder(sheet).rows())
    ]
    assembly = Assembly(str(path), rows)
    charts = {allowed: assembly.chart(allowed) for allowed in (True, False)}
    for assumption in assembly.assumptions():
        (notes or _say_once)(f"{path}: {assumption}")
    return charts


def chart_csv(chart: Chart) -> str:
    """The chart as a plain spreadsheet, whose corner cell carries the format's version."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(_lines(chart))
    return text.getvalue()


def write_chart(chart: Chart, path: str | os.PathLike[str], title: str = "") -> None:
    """Save as .csv, .xlsx, .png or .svg, by the suffix. Only pictures show the title."""
    check_is_chart(chart)
    check_writable(path, SUFFIXES)
    suffix = Path(path).suffix.lower()
    if suffix == ".csv":
        data = chart_csv(chart).encode()
    elif suffix == ".xlsx":
        data = _workbook(chart)
    else:
        from charlie.blackjack.strategy.chart_picture import chart_picture

        data = chart_picture(chart, suffix[1:], title)
    write_atomically(path, data)


def _lines(chart: Chart) -> list[list[str]]:
    rows = [[row.label, *row.codes] for table in tables_of(chart) for row in table.rows]
    return [[CORNER, *UPCARDS], *rows]


def _workbook(chart: Chart) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Chart"
    for line in _lines(chart):
        sheet.append(line)
    sheet.column_dimensions["A"].width = 18
    sheet.freeze_panes = "B2"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


@cache
def _say_once(note: str) -> None:
    """One file may fill many seats."""
    print(f"note: {note}", file=sys.stderr)
