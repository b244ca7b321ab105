"""Finding the headers, headings and rows among a sheet's cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from charlie.game.errors import brief
from charlie.strategy.chart import UPCARDS, BadChart
from charlie.strategy.reading.codes import plain, read_code, read_upcard
from charlie.strategy.reading.grid import Line, Sheet
from charlie.strategy.reading.labels import Label, Section, read_label, read_section

_LABEL_CELLS = 7  # Spaces or bare commas can scatter a label, as in "hard 17 or more (4 cards)".
_MANY = 6  # This many plays or upcards together are no title.
_WITH_FACES = "23456789TTTTA"
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+.*|\d+[-/. ]+[a-z]{3,4}\.?|[a-z]{3}-\d+|\d{5}")
_MARGIN = re.compile(r"#|(your|player'?s?)?( ?(hand|total|card)s?)?:?")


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
    """One cell of a row, understood."""

    upcard: str
    code: str
    cell: Cell


@dataclass(frozen=True, slots=True)
class FoundRow:
    """A row as the file has it. `cell` is its label's."""

    label: Label
    cell: Cell
    plays: list[Play]
    has_header: bool


class TableFinder:
    """Walks down a sheet. Headers and headings are kept by place, as tables can stand abreast."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._headers: dict[int, str] = {}
        self._sections: dict[int, Section] = {}
        used = {i for line in sheet.lines if not line.spaced for i, c in enumerate(line.cells) if c}
        self._columns = sorted(used)

    def rows(self) -> Iterator[FoundRow]:
        for line in self._sheet.lines:
            yield from self._scan(line)

    def _scan(self, line: Line) -> Iterator[FoundRow]:
        columns = range(len(line.cells)) if line.spaced else self._columns
        cells = [
            Cell(line.cells[column], self._sheet.name, line.number, column)
            for column in columns
            if column < len(line.cells)
        ]
        width = len(self._headers.get(0, ""))
        if width and _code_run(cells, 0) == width == len(cells) - 1:
            cells.insert(0, cells.pop())  # The labels are in the last column.
        start = at = 0  # The cells from `start` up to `at` belong to no header or row.
        while at < len(cells):
            if upcards := _header_at(cells, at):
                self._read_loose(cells, start, at, line.spaced)
                self._headers = {i: h for i, h in self._headers.items() if abs(i - at) >= 9}
                self._headers[at] = upcards
                start = at = at + len(upcards)
            elif found := self._row_at(cells, start, at, line.spaced):
                row, at = found
                start = at
                yield row
            else:
                at += 1
        self._read_loose(cells, start, len(cells), line.spaced)

    def _row_at(
        self, cells: list[Cell], start: int, at: int, spaced: bool
    ) -> tuple[FoundRow, int] | None:
        if not cells[at].text:
            return None
        for end in range(min(at + _LABEL_CELLS, len(cells)), at, -1):
            text = _joined(cells[at:end])
            if not cells[end - 1].text or not (
                read_label(text, Section()) or read_label(text, Section("pair"))
            ):
                continue
            if any(_header_at(cells, index) for index in range(at + 1, end + 1)):
                continue  # A header's corner and its first upcard can look like "Hard 2".
            body, upcards = self._body(cells, end)
            leads = not _joined(cells[:at])
            if not self._is_row(cells[body : body + len(upcards)], leads, spaced):
                continue
            before = cells[at - 1] if at > start else None
            if before and before.text and before.column + 1 == cells[at].column:
                loose = _joined(cells[start:at]) if spaced else before.text
                if not (read_section(loose) or _MARGIN.fullmatch(plain(loose))):
                    raise _unknown_label(before, f"{loose} {text}")
            self._read_loose(cells, start, at, spaced)
            section = self._section(at, body + len(upcards))
            label = read_label(text, section)
            if label is None:
                raise _unknown_label(cells[at], text, section)
            plays = _plays(cells, body, upcards, text)
            if section.kind == "soft" and label == Label("pair", (1,)) and not _splits(plays):
                label = Label("soft", (12,))
            return FoundRow(label, cells[at], plays, bool(self._headers)), body + len(upcards)
        return None

    def _body(self, cells: list[Cell], at: int) -> tuple[int, str]:
        """Where a row's plays begin, and their upcards."""
        if not self._headers:
            return at, _WITH_FACES if _code_run(cells, at) == len(_WITH_FACES) else UPCARDS
        place = min(self._headers, key=lambda place: abs(place - at))
        padded = at < place <= at + 2 and not _joined(cells[at:place])
        return place if padded else at, self._headers[place]

    def _is_row(self, body: list[Cell], leads: bool, spaced: bool) -> bool:
        """Whether a label starts a row, even a faulty one, or is only a number in a title."""
        filled = [cell.text for cell in body if cell.text]
        codes = sum(bool(read_code(text)) for text in filled)
        if codes >= _MANY and any(read_code(cell.text) for cell in body[:1]):
            return True
        if not filled:
            return leads and bool(self._headers)
        if codes == len(filled):
            return leads or codes >= _MANY
        terse = not spaced or codes >= _MANY or all(len(text) <= 3 for text in filled)
        return leads and terse and len(filled) >= _MANY

    def _section(self, start: int, end: int) -> Section:
        """The latest heading above these cells, or else the latest to their left."""
        for low in (start - 1, 0):
            for place, section in reversed(self._sections.items()):
                if low <= place < end - 1:
                    return section
        return Section(self._sheet.kind or "hard")

    def _read_loose(self, cells: list[Cell], start: int, end: int, spaced: bool) -> None:
        """Take the headings from cells outside the tables, and refuse what looks like a table."""
        loose = cells[start:end]
        upcards = [cell for cell in loose if read_upcard(cell.text)]
        if len(upcards) >= _MANY and 2 * len(upcards) > sum(bool(cell.text) for cell in loose):
            missing = [up for up in UPCARDS if up not in {read_upcard(c.text) for c in upcards}]
            problem = f"has no column for {', '.join(missing)}" if missing else "is broken up"
            raise upcards[0].refusal(f"the header {problem}; it needs the upcards 2 to 10 and A")
        for at in range(len(loose)):
            run = _code_run(loose, at)
            # A legend lists each play once, where a row repeats a few.
            if run >= _MANY and 2 * len({plain(c.text) for c in loose[at : at + run]}) <= run + 1:
                named = [cell for cell in loose[:at] if cell.text]
                raise _unknown_label(named[0] if named else loose[at], _joined(named))
        texts = [_joined(loose)] if spaced else [cell.text for cell in loose]
        for at, text in enumerate(texts):
            beside = texts[max(at - 1, 0) : at] + texts[at + 1 : at + 2]
            in_legend = any(read_code(other) for other in beside)
            if text and not in_legend and (section := read_section(text)):
                self._sections.pop(start + at, None)
                self._sections[start + at] = section


def _header_at(cells: list[Cell], at: int) -> str:
    """The upcards of the header that starts here, if one does."""
    upcards, names = "", set()
    for index in range(at, min(at + 20, len(cells))):
        cell = cells[index]
        upcard = read_upcard(cell.text)
        if upcard is None:
            break
        if len(set(upcards)) == len(UPCARDS):
            apart = cell.column != cells[index - 1].column + 1
            if apart or (cell.text in names and upcard != upcards[-1]):
                break
        upcards += upcard
        names.add(cell.text)
    return upcards if len(set(upcards)) == len(UPCARDS) else ""


def _plays(cells: list[Cell], at: int, upcards: str, label: str) -> list[Play]:
    plays: list[Play] = []
    for index, upcard in enumerate(upcards, start=at):
        if index >= len(cells):
            last = cells[-1]
            raise Cell("", last.sheet, last.line, last.column + 1).refusal(
                f"the row {brief(label)} has only {len(plays)} of its {len(upcards)} plays,"
                f" and none against {upcard}"
            )
        cell = cells[index]
        code = read_code(cell.text)
        if code is None:
            problem = f"unknown code {brief(cell.text)}" if cell.text else "no play"
            raise cell.refusal(
                f"{problem} for {brief(label)} against {upcard}; use H, S, P, Dh, Ds, Rh, Rs or Rp"
            )
        plays.append(Play(upcard, code, cell))
    for extra in cells[at + len(upcards) :][:1]:
        if read_code(extra.text) and extra.column == plays[-1].cell.column + 1:
            following = _joined(cells[at + len(upcards) :][:2])
            if not read_label(following, Section()):
                raise extra.refusal(f"the row {brief(label)} has more than {len(upcards)} plays")
    return plays


def _unknown_label(cell: Cell, text: str, section: Section | None = None) -> BadChart:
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


def _splits(plays: list[Play]) -> bool:
    return any(play.code in ("P", "Rp", "N", "Y/N") for play in plays)


def _code_run(cells: list[Cell], at: int) -> int:
    window = cells[at : at + 20]
    return next((n for n, cell in enumerate(window) if not read_code(cell.text)), len(window))


def _joined(cells: list[Cell]) -> str:
    return " ".join(cell.text for cell in cells if cell.text)
