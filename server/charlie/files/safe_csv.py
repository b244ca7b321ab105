"""CSV in which people's text stays text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def as_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> as_text("=1+1"), as_text(" @sum(A1)"), as_text("hi-lo")
    ("'=1+1", "' @sum(A1)", 'hi-lo')
    """
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if risky else text


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    r"""Strings are neutralised, numbers stay numbers, and `None` is an empty cell.

    >>> csv_text([["-2", -2, None]])
    "'-2,-2,\r\n"
    """
    file = io.StringIO()
    safe = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(file).writerows(safe)
    return file.getvalue()
