"""Surrender as a table of its own, which marks cells of the other tables."""

import re
from dataclasses import replace

from charlie.blackjack.strategy.chart import UPCARDS
from charlie.blackjack.strategy.reading.codes import NO_SPLIT, plain
from charlie.blackjack.strategy.reading.grid import Sheet
from charlie.blackjack.strategy.reading.rows import Cell, FoundRow, Play
from charlie.core.errors import brief

_TICKS = ("y", "yes", "x", "ls", "true", "1", "✓", "✔", "✔\ufe0f", "✅")
_BLANKS = ("", "-", "--", ".", "·", "false", "0")
_WITH_SURRENDER = {"H": "Rh", "Dh": "Rh", "S": "Rs", "Ds": "Rs", "P": "Rp"}


class SurrenderHeadings:
    """A sheet's headings that speak of surrender, by place. Each covers the next table under it."""

    def __init__(self, sheet: Sheet) -> None:
        self._of_sheet = Cell(sheet.name, sheet.name, 1, 0) if sheet.surrender else None
        self._waiting: dict[int, Cell] = {}
        self._begun: dict[int, Cell] = {}

    def add(self, heading: Cell, place: int) -> None:
        self._waiting[place] = heading

    def awaits_table(self, start: int, end: int) -> bool:
        return bool(self._of_sheet or _over(self._waiting, start, end))

    def covers(self, place: int) -> bool:
        """Whether a row whose label is here would be in a table that has begun under a heading."""
        return bool(self._of_sheet or _over(self._begun, place, place + len(UPCARDS)))

    def pass_heading(self, place: int) -> None:
        self._begun.pop(place, None)

    def pass_header(self, start: int, end: int) -> None:
        for place in _over(self._begun, start, end):
            del self._begun[place]
        self.over_row(start, end)

    def over_row(self, start: int, end: int) -> Cell | None:
        """The heading of the table that these cells are in."""
        for place in _over(self._waiting, start, end):
            self._begun[place] = self._waiting.pop(place)
        places = _over(self._begun, start, end)
        return self._begun[places[0]] if places else self._of_sheet


def _over(headings: dict[int, Cell], start: int, end: int) -> list[int]:
    return [place for place in headings if start - 2 <= place < end - 1]


def only_surrenders(plays: list[Play], *, or_ticks: bool = False) -> bool:
    """Whether some cells surrender, and the rest are blank."""
    marked = [play for play in plays if plain(play.cell.text) not in _BLANKS]
    ticks = [tick for tick in _TICKS if or_ticks and not tick.isdigit()]
    return bool(marked) and all(
        play.code.startswith("R") or plain(play.cell.text) in ticks for play in marked
    )


def surrender_tables(rows: list[FoundRow]) -> dict[Cell, list[FoundRow]]:
    """The surrender tables, by heading.

    A chart's title can say "late surrender" too. The table under it differs from a surrender table
    in that it doubles, or has whole rows that the file has nowhere else.
    """
    tables: dict[Cell, list[FoundRow]] = {}
    for row in rows:
        if row.surrender:
            tables.setdefault(row.surrender, []).append(row)
    homes: dict[object, set[Cell | None]] = {}
    for row in rows:
        for hand in () if row.fault else row.hands:
            homes.setdefault(hand, set()).add(row.surrender)

    def is_surrender_table(heading: Cell, table: list[FoundRow]) -> bool:
        codes = {play.code for row in table for play in row.plays}
        own = [row for row in table if any(homes.get(hand) == {heading} for hand in row.hands)]
        texts = {plain(play.cell.text) for row in table for play in row.plays}
        is_numbers = any(re.search(r"\d\d|\d[.,]\d", text) for text in texts) and codes == {""}
        return not is_numbers and not codes & {"D", "Dh", "Ds"} and all(map(_says_only_no, own))

    return {head: table for head, table in tables.items() if is_surrender_table(head, table)}


def _says_only_no(row: FoundRow) -> bool:
    return row.label.kind != "pair" and all(play.code == NO_SPLIT for play in row.plays)


def marks_of(table: list[FoundRow]) -> list[FoundRow]:
    """A surrender table's rows with only the cells that surrender, each as R, Rh, Rs or Rp."""
    plays = [play for row in table for play in row.plays]
    ticks = set(_TICKS)
    if not any(play.code.startswith("R") or plain(play.cell.text) in ticks for play in plays):
        ticks.add("s")  # With no other mark in the table, S is short for surrender.
        mixed = any(play.code not in ("", "S", NO_SPLIT) for play in plays)
        if mixed and (play := next((play for play in plays if play.code == "S"), None)):
            raise play.cell.refusal("S could be stand or surrender here; write R for surrender")

    def mark(play: Play) -> Play | None:
        text = plain(play.cell.text)
        if text in ticks:
            return replace(play, code="R")
        if not play.code and text not in _BLANKS:
            raise play.cell.refusal(
                f"unknown mark {brief(play.cell.text)} in a surrender table; write R or nothing"
            )
        return play if play.code.startswith("R") else None

    return [replace(row, plays=list(filter(None, map(mark, row.plays)))) for row in table]


def with_surrender(code: str, mark: Play) -> str:
    """The code of a cell that a surrender table marks. Its own play becomes the fallback."""
    return _WITH_SURRENDER.get(code, code) if mark.code == "R" else mark.code
