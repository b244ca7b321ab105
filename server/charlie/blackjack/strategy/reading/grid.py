"""From files to lines of cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from charlie.blackjack.strategy.chart import BadChart
from charlie.blackjack.strategy.reading.codes import read_code, read_upcard
from charlie.blackjack.strategy.reading.labels import (
    Section,
    kind_in_name,
    read_label,
    speaks_of_surrender,
)
from charlie.files.text import BadText, decode_text

FORMAT_VERSION = 1
CORNER = f"hand (chart v{FORMAT_VERSION})"
MAX_BYTES = 1_000_000

_MAX_LINES, _MAX_CELLS, _MAX_FILES = 5_000, 30_000, 12
_SUFFIXES = ("", ".csv", ".tsv", ".txt", ".md", ".xlsx")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a file. It is `spaced` if only spaces part its cells, so none is empty."""

    number: int
    cells: list[str]
    spaced: bool = False


@dataclass(frozen=True, slots=True)
class Sheet:
    """A text file or a worksheet. `kind` and `surrender` are what its name says it holds."""

    name: str
    lines: list[Line]
    kind: str | None = None
    surrender: bool = False


def read_sheets(path: Path) -> list[Sheet]:
    """The sheets of a file, or of a folder's hard, soft and pair files."""
    try:
        if not path.is_dir():
            return _file_sheets(path, "")
        files = [
            file
            for file in sorted(path.iterdir())
            if (kind_in_name(file.stem) or speaks_of_surrender(file.stem))
            and file.suffix.lower() in _SUFFIXES
            and not file.name.startswith((".", "~$"))
            and file.is_file()
        ]
        if not 0 < len(files) <= _MAX_FILES:
            raise BadChart(
                f"{path}: a chart's folder holds three files, whose names say hard, soft and pair;"
                f" this one has {len(files)}"
            )
        return [sheet for file in files for sheet in _file_sheets(file, file.stem)]
    except OSError as error:
        raise BadChart(f"cannot read {error.filename or path}: {error.strerror}") from None


def _file_sheets(path: Path, name: str) -> list[Sheet]:
    """`name` is the file's name within a chart's folder; a lone file's name says nothing."""
    kind, surrender = kind_in_name(name), speaks_of_surrender(name)
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadChart(f"{path} is over 1 MB, too large to be a chart")
    if data.startswith(_OLD_EXCEL):
        raise BadChart(f"{path} is an old or encrypted Excel file; save it as .xlsx or .csv")
    if data.startswith(b"PK\x03\x04"):
        from charlie.blackjack.strategy.reading.workbook import read_workbook

        sheets = [
            Sheet(
                f"{path}, sheet {title!r}",
                [Line(number, cells) for number, cells in rows],
                kind_in_name(title) or kind,
                speaks_of_surrender(title) or surrender,
            )
            for title, rows in read_workbook(data, str(path))
        ]
    else:
        try:
            sheets = [Sheet(str(path), list(_text_lines(decode_text(data), path)), kind, surrender)]
        except BadText as error:
            raise BadChart(f"{path}: {error}") from None
    for sheet in sheets:
        _check_version(sheet)
    return sheets


def _check_version(sheet: Sheet) -> None:
    for line in sheet.lines:
        match = re.search(r"\(chart v(\d{1,9})\)", " ".join(line.cells), re.IGNORECASE)
        if match and int(match[1]) > FORMAT_VERSION:
            raise BadChart(
                f"{sheet.name}, line {line.number}: this chart is in format version {match[1]},"
                f" which is newer than this Charlie reads ({FORMAT_VERSION}); upgrade Charlie"
            )


def _text_lines(text: str, path: Path) -> Iterator[Line]:
    declared = re.match(r'"?sep=([^\w\s"])', text, re.IGNORECASE)
    separators = (declared[1] if declared else "") + "\t;,|"
    lines = [
        (number, content)
        for number, line in enumerate(text.replace("\x1a", "").split("\n"), start=1)
        if (content := line.rstrip(separators + " ")).strip(separators + ' "')
    ]
    cells = sum(len(re.findall(r"\w+|[^\w ]", line)) for _, line in lines[:_MAX_LINES])
    if len(lines) > _MAX_LINES or cells > _MAX_CELLS:
        raise BadChart(f"{path} holds far too much to be a chart")
    for number, line in lines:
        yield _split(number, line, separators)


def _split(number: int, text: str, separators: str) -> Line:
    """Each line takes the separator that makes most sense of it, as pasted tables can differ."""
    if read_label(text, Section()):
        return Line(number, [text])
    if text.lstrip().startswith("|"):  # In a Markdown table, bars win a tie.
        separators = "|" + separators.replace("|", "")
    choices = []
    for separator in separators:
        if separator in text:
            try:
                cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            except csv.Error:
                continue
            choices.append(Line(number, [cell.strip() for cell in cells]))
    # A heading stays in one piece, or its second word would count as a play.
    words = re.findall(r"(?i)(?:late|early) surrender|[^\s|]+", text)
    spaced = Line(number, words, spaced=True)
    best = max([*choices, spaced], key=_known_cells)
    # Prose has a few words that look like plays, such as "double" and "split".
    if _known_cells(best) >= 5:
        return best
    return max(choices, key=lambda line: len(line.cells), default=spaced)


def _known_cells(line: Line) -> int:
    return sum(bool(read_code(cell) or read_upcard(cell)) for cell in line.cells if cell)
