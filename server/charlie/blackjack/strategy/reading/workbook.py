"""The cells of an .xlsx workbook, as text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl

from charlie.blackjack.strategy.chart import BadChart

Rows = list[tuple[int, list[str]]]

_MAX_UNPACKED = 5_000_000
_MAX_FILLED, _MAX_VISITED = 30_000, 2_000_000


def read_workbook(data: bytes, name: str) -> list[tuple[str, Rows]]:
    """Each visible sheet's title, and its numbered rows that are not blank."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
                raise BadChart(f"{name} unpacks to over 5 MB, too large to be a chart")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, not values.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return list(_sheets(book, name))
    except BadChart:
        raise
    except Exception as error:  # A damaged workbook makes openpyxl raise almost anything.
        raise BadChart(f"{name} is damaged, or is not an .xlsx workbook: {error}") from None


def _sheets(book: Any, name: str) -> Iterator[tuple[str, Rows]]:
    filled = visited = 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs record a wrong size.
        rows: Rows = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            cells = ["" if value is None else str(value).strip() for value in values]
            while cells and not cells[-1]:
                cells.pop()
            filled, visited = filled + len(cells), visited + len(values) + 1
            if filled > _MAX_FILLED or visited > _MAX_VISITED:
                raise BadChart(f"{name} holds far too much to be a chart")
            if cells:
                rows.append((number, cells))
        yield sheet.title, rows
