"""Telling a strategy with mistakes in it from a file that never was one, such as a gradebook."""

import re
from pathlib import Path

from charlie.blackjack.strategy.chart import BadChart
from charlie.blackjack.strategy.count_keys import KEYS
from charlie.blackjack.strategy.reading.codes import read_code
from charlie.blackjack.strategy.reading.grid import read_sheets
from charlie.blackjack.strategy.reading.labels import kind_in_name

_SPREADSHEETS = (".csv", ".tsv", ".xlsx")
_PROSE = (".md", ".txt")
_PAPERWORK = re.compile(r"grade|marks|roster|scores|results|students|attendance", re.IGNORECASE)
_COUNT_KEY = re.compile(rf"^\W*({'|'.join(KEYS)})\s*[=\]]".encode(), re.MULTILINE)
_FEWEST_PLAYS = 10


def is_attempt(path: Path) -> bool:
    """Whether a file of data is meant as a bot, so that its author should hear what is wrong."""
    suffix = path.suffix.lower()
    if suffix == ".toml":
        try:
            return bool(_COUNT_KEY.search(path.read_bytes().replace(b"\0", b"")))
        except OSError:
            return True
    if suffix not in (*_SPREADSHEETS, *_PROSE):
        return True
    may_be_a_chart = suffix in _SPREADSHEETS and not _PAPERWORK.search(path.stem)
    try:
        lines = [line for sheet in read_sheets(path) for line in sheet.lines]
    except BadChart as error:
        return may_be_a_chart and not re.search("too (large|much)", str(error))
    # A sentence has a word such as "hit" here and there, and a chart's line has little else.
    rows = [[read_code(cell) if cell else None for cell in line.cells] for line in lines]
    dense = [row for row in rows if 4 * sum(map(bool, row)) >= len(row)]
    plays = [code for row in dense for code in row if code]
    if len(plays) >= _FEWEST_PLAYS and {"H", "S"} & {*plays}:
        return True
    is_table = any(len(line.cells) > 1 and not line.spaced for line in lines)
    has_hands = any(kind_in_name(line.cells[0]) for line in lines if line.cells)
    return may_be_a_chart and (has_hands or not is_table)
