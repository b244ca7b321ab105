"""Finding the headers, headings and rows among a sheet's cells."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, takewhile

from charlie.blackjack.strategy.chart import UPCARDS, BadChart
from charlie.blackjack.strategy.reading.codes import plain, read_code, read_upcard
from charlie.blackjack.strategy.reading.grid import Line, Sheet
from charlie.blackjack.strategy.reading.labels import (
    Label,
    Section,
    read_label,
    read_section,
    speaks_of_surrender,
)
from charlie.blackjack.strategy.reading.rows import (
    Cell,
    FoundRow,
    Play,
    read_play,
    unknown_code,
    unknown_label,
)
from charlie.blackjack.strategy.reading.surrender import SurrenderHeadings, only_surrenders
from charlie.core.errors import brief

_LABEL_CELLS = 7  # Spaces or bare commas can scatter a label, as in "hard 17 or more (4 cards)".
_MANY = 6  # This many plays or upcards together are no title.
_SHORT_WORD = 12  # A cell of more letters than this is prose, and no unknown code.
_WITH_FACES = "23456789TTTTA"
_NUMBER = re.compile(r"[-+($]{0,2}\d*[.,]?\d+(e[-+]?\d+)? ?[%)]?")
_MARGIN = re.compile(r"#|(your|player'?s?)?( ?(hand|total|card)s?)?:?")


class TableFinder:
    """Walks down a sheet. Headers and headings are kept by place, as tables can stand abreast."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._headers: dict[int, str] = {}
        self._sections: dict[int, Section] = {}
        self._surrender = SurrenderHeadings(sheet)
        # These tell a faulty row, which follows a header or a row, from a note, which does not.
        self._header_line = self._surrender_line = -1
        self._sound_rows: set[tuple[int, int]] = set()  # The line and column of each label.
        self._section_has_rows = False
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
            if upcards := _header_at(cells, at) or self._surrender_header(cells, at):
                self._read_loose(cells, start, at, line.spaced)
                self._surrender.pass_header(at, at + len(upcards))
                self._header_line = line.number
                self._headers = {i: h for i, h in self._headers.items() if abs(i - at) >= 9}
                self._headers[at] = upcards
                start = at = at + len(upcards)
            elif found := self._row_at(cells, start, at, line.spaced):
                row, at = found
                start = at
                if row.surrender and (row.label.values or not row.fault):
                    self._surrender_line = line.number
                if row.label.values:
                    yield row
            else:
                at += 1
        self._read_loose(cells, start, len(cells), line.spaced)

    def _surrender_header(self, cells: list[Cell], at: int) -> str:
        upcards = _short_header_at(cells, at)
        if not upcards or (at and read_upcard(cells[at - 1].text)):
            return ""
        named = speaks_of_surrender(_joined(cells[max(at - 2, 0) : at]))
        return upcards if named or self._surrender.awaits_table(at, at + len(upcards)) else ""

    def _row_at(
        self, cells: list[Cell], start: int, at: int, spaced: bool
    ) -> tuple[FoundRow, int] | None:
        if not cells[at].text:
            return None
        for end in range(min(at + _LABEL_CELLS, len(cells)), at, -1):
            text = _label_text(cells[at:end])
            if not cells[end - 1].text or not (
                read_label(text, Section()) or read_label(text, Section("pair"))
            ):
                continue
            if cells[end - 1].text == "-":
                continue  # This is an empty play, and not the end of "8-".
            if any(_header_at(cells, index) for index in range(at + 1, end + 1)):
                continue  # A header's corner and its first upcard can look like "Hard 2".
            body, upcards = self._body(cells, end)
            plays = _plays(cells, body, upcards)
            if not self._is_row(plays, at, not _joined(cells[:at]), spaced):
                continue
            before = cells[at - 1] if at > start else None
            if before and before.text and before.column + 1 == cells[at].column:
                loose = _joined(cells[start:at]) if spaced else before.text
                heading = read_section(loose) or speaks_of_surrender(loose)
                if not (heading or _MARGIN.fullmatch(plain(loose))):
                    raise unknown_label(before, f"{loose} {text}")
            self._read_loose(cells, start, at, spaced)
            fault, after = _fault(cells, body, plays, text), body + len(upcards)
            row = FoundRow(Label("hard", ()), cells[at], plays, bool(self._headers), fault)
            row = replace(row, surrender=self._surrender_heading(row, at, after, spaced))
            return self._labelled(row, text, at, after), after
        return None

    def _surrender_heading(self, row: FoundRow, start: int, end: int, spaced: bool) -> Cell | None:
        """The heading of the surrender table that a row may be in. A note below it is in none."""
        heading, first = self._surrender.over_row(start, end), row.plays[0].cell.text
        if not row.fault:
            return heading
        follows = row.cell.line - 1 in (self._header_line, self._surrender_line)
        is_mark = (follows or len(first) <= 3) and only_surrenders(row.plays, or_ticks=True)
        if spaced and is_mark and (heading or follows):
            raise row.fault  # Spaces cannot show which cells are blank.
        if heading is None:  # Blanks and surrenders need no heading.
            return row.cell if not first and only_surrenders(row.plays) else None
        # A note's text starts beside its number, and does not reach the last column.
        filled = [bool(play.cell.text) for play in row.plays]
        is_note = not any(filled) or (filled[0] and not filled[-1])
        return heading if follows or is_mark or not is_note else None

    def _labelled(self, row: FoundRow, text: str, start: int, end: int) -> FoundRow:
        """The row with its label read. One that is plainly a row of plays may have no fault."""
        section, cell = self._section(start, end), row.cell
        label = read_label(text, section)
        codes = [plain(play.cell.text) for play in row.plays if play.code]
        is_plays = len(codes) >= _MANY or len(set(codes)) < len(codes)  # A note repeats none.
        if label is None:
            if is_plays or not row.fault or (row.surrender and only_surrenders(row.plays)):
                raise unknown_label(cell, text, section)
            return row
        # A filler row may hold anything, but not another row's label, as after a line's number.
        first = read_label(row.plays[0].cell.text, Section())
        if row.fault and is_plays and not row.surrender and (label.values or first):
            raise row.fault
        if section.kind == "soft" and label == Label("pair", (1,)) and not row.has_pair_codes:
            label = Label("soft", (12,))
        self._section_has_rows = True
        filled = [plain(play.cell.text) for play in row.plays if play.cell.text]
        is_numbers = not codes and any(_NUMBER.fullmatch(text) for text in filled)
        is_wide = len(filled) >= _MANY and max(map(len, filled)) <= _SHORT_WORD
        in_table = (cell.line - 1, cell.column) in self._sound_rows or (
            not is_numbers and (is_wide or self._header_line == cell.line - 1)
        )
        if not row.fault:
            self._sound_rows.add((cell.line, cell.column))
        return replace(row, label=label, in_table=in_table or is_plays)

    def _body(self, cells: list[Cell], at: int) -> tuple[int, str]:
        """Where a row's plays begin, and their upcards."""
        if not self._headers:
            return at, _WITH_FACES if _code_run(cells, at) == len(_WITH_FACES) else UPCARDS
        place = min(self._headers, key=lambda place: abs(place - at))
        padded = at < place <= at + 2 and not _joined(cells[at:place])
        return place if padded else at, self._headers[place]

    def _is_row(self, plays: list[Play], at: int, leads: bool, spaced: bool) -> bool:
        """Whether a label starts a row, even a faulty one, or is only a number in a title."""
        filled = [play.cell.text for play in plays if play.cell.text]
        codes = sum(bool(play.code) for play in plays)
        if codes >= _MANY and plays[0].code:
            return True
        if at + 1 in self._headers and (self._surrender.covers(at) or only_surrenders(plays)):
            return True
        if not filled:
            return leads and bool(self._headers)
        if codes == len(filled) or only_surrenders(plays, or_ticks=True):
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
        distinct = {read_upcard(cell.text) for cell in upcards}
        if len(distinct) >= _MANY and 2 * len(upcards) > sum(bool(cell.text) for cell in loose):
            missing = [up for up in UPCARDS if up not in distinct]
            problem = f"has no column for {', '.join(missing)}" if missing else "is broken up"
            raise upcards[0].refusal(f"the header {problem}; it needs the upcards 2 to 10 and A")
        for at in range(len(loose)):
            run = _code_run(loose, at)
            # A legend lists each play once, where a row repeats a few.
            if run >= _MANY and 2 * len({plain(c.text) for c in loose[at : at + run]}) <= run + 1:
                named = [cell for cell in loose[:at] if cell.text]
                raise unknown_label(named[0] if named else loose[at], _joined(named))
        named = [cell for cell in loose if cell.text]
        if named and self._surrender.covers(start) and re.match(r"\W*\d", named[0].text):
            marks = [read_play(cell, "") for cell in named[1:]]
            if only_surrenders(marks, or_ticks=True):
                raise unknown_label(named[0], named[0].text)
        texts = [_joined(loose)] if spaced else [cell.text for cell in loose]
        for at, text in enumerate(texts):
            beside = texts[max(at - 1, 0) : at] + texts[at + 1 : at + 2]
            in_legend = any(read_code(other) for other in beside)
            if text and not in_legend:
                self._read_heading(replace(loose[at], text=text), start + at)

    def _read_heading(self, cell: Cell, place: int) -> None:
        section = read_section(cell.text)
        if speaks_of_surrender(cell.text):
            self._surrender.add(cell, place)
            # A surrender table's numbers are hard totals, whichever table came before it.
            named = read_section(re.sub("(?i)late|surrender", "", cell.text))
            beside = place - next(reversed(self._sections), place) >= len(UPCARDS)
            section = section or named or (Section() if self._section_has_rows or beside else None)
        elif section:
            self._surrender.pass_heading(place)
        if section:
            self._sections.pop(place, None)
            self._sections[place] = section
            self._section_has_rows = False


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


def _short_header_at(cells: list[Cell], at: int) -> str:
    """The upcards of a header with only a few, as over a surrender table, if one starts here."""
    texts = takewhile(bool, (cell.text for cell in cells[at : at + len(UPCARDS)]))
    upcards = [read_upcard(text) or "" for text in texts]
    has_plays = any(read_code(cell.text) for cell in cells[at : at + len(UPCARDS) + 2])
    distinct = len(set(upcards)) == len(upcards) >= 2
    return "".join(upcards) if distinct and all(upcards) and not has_plays else ""


def _plays(cells: list[Cell], at: int, upcards: str) -> list[Play]:
    """A play for each upcard. Those past the end of the line are blank."""
    last = cells[-1]
    blanks = (replace(last, text="", column=last.column + n) for n in count(1))
    body = chain(cells[at : at + len(upcards)], blanks)
    return [read_play(cell, upcard) for upcard, cell in zip(upcards, body, strict=False)]


def _fault(cells: list[Cell], at: int, plays: list[Play], label: str) -> BadChart | None:
    """What keeps these cells from being a row of plays."""
    for index, play in enumerate(plays):
        if at + index >= len(cells):
            return play.cell.refusal(
                f"the row {brief(label)} has only {index} of its {len(plays)} plays,"
                f" and none against {play.upcard}"
            )
        if not play.code:
            return unknown_code(play, label)
    for extra in cells[at + len(plays) :][:1]:
        if read_code(extra.text) and extra.column == plays[-1].cell.column + 1:
            following = _joined(cells[at + len(plays) :][:2])
            if not read_label(following, Section()):
                return extra.refusal(f"the row {brief(label)} has more than {len(plays)} plays")
    return None


def _label_text(cells: list[Cell]) -> str:
    """Within one cell, the letter of "18 S" is a suffix and not a play."""
    text = _joined(cells)
    return re.sub(r"(?<=\d) (?=[HSPhsp]$)", "", text) if len(cells) == 1 else text


def _code_run(cells: list[Cell], at: int) -> int:
    window = cells[at : at + 20]
    return next((n for n, cell in enumerate(window) if not read_code(cell.text)), len(window))


def _joined(cells: list[Cell]) -> str:
    return " ".join(cell.text for cell in cells if cell.text)
