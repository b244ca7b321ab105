"""The rows that a file holds, with the place of each cell for messages."""

import re
from dataclasses import dataclass

from charlie.blackjack.strategy.chart import BadChart
from charlie.blackjack.strategy.reading.codes import PAIR_CODES, plain, read_code
from charlie.blackjack.strategy.reading.labels import Label, Section
from charlie.core.errors import brief

_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+.*|\d+[-/. ]+[a-z]{3,4}\.?|[a-z]{3}-\d+|\d{5}")


@dataclass(frozen=True, slots=True)
class Cell:
    """Some text, and where it stands."""

    text: str
    sheet: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.sheet}, line {self.line}, cell {self.column + 1}"

    def refusal(self, problem: str) -> BadChart:
        return BadChart(f"{self}: {problem}")


@dataclass(frozen=True, slots=True)
class Play:
    """One cell of a row. `code` is empty if the cell holds no play."""

    upcard: str
    code: str
    cell: Cell


@dataclass(frozen=True, slots=True)
class FoundRow:
    """A row as the file has it. `cell` is its label's.

    A row with a `fault` may be a note, numbers or a row of a surrender table, as the whole file
    decides. It is `in_table` if it stands where a row of plays belongs. `surrender` is the heading
    above it, if that speaks of surrender.
    """

    label: Label
    cell: Cell
    plays: list[Play]
    has_header: bool = True
    fault: BadChart | None = None
    in_table: bool = True
    surrender: Cell | None = None

    @property
    def hands(self) -> set[tuple[str, int, int | None]]:
        return {(self.label.kind, value, self.label.cards) for value in self.label.values}

    @property
    def has_pair_codes(self) -> bool:
        return any(play.code in PAIR_CODES for play in self.plays)


def read_play(cell: Cell, upcard: str) -> Play:
    return Play(upcard, read_code(cell.text) or "", cell)


def unknown_code(play: Play, label: str) -> BadChart:
    problem = f"unknown code {brief(play.cell.text)}" if play.cell.text else "no play"
    return play.cell.refusal(
        f"{problem} for {brief(label)} against {play.upcard}; use H, S, P, Dh, Ds, Rh, Rs or Rp"
    )


def unknown_label(cell: Cell, text: str, section: Section | None = None) -> BadChart:
    if not text:
        return cell.refusal("these plays have no row label")
    if _DATE.fullmatch(plain(text[:60])):
        return cell.refusal(
            f"the row label {brief(text)} looks like a date, which spreadsheets make of 5-8 and"
            " 8-8; type it as 'hard 5-8' or 'pair 8'"
        )
    table = f" in a table of {section.kind} hands" if section else ""
    return cell.refusal(
        f"unknown row label {brief(text)}{table}; write it like 'hard 16', 'soft 18' or 'pair 8'"
    )
