"""The code of a Jupyter notebook that defines a plugin, without its magics, trials and plots."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

from charlie.files.text import decode_text
from charlie.plugin.errors import PluginError
from charlie.plugin.needed_code import needed_statements

_CELL_MAGIC = re.compile(r"\s*%%(.*)")
_CELL_MAGIC_OF_PYTHON = re.compile(r"(time|capture|prun)\b.*|(writefile|file)\s.*\.py\s*")
_LINE_MAGIC = re.compile(
    r"(\s*)(?:%time\s+(.*)|[%!?].*|[\w, ]+=\s*[%!].*|[\w.]+\?\??\s*|(?:pip|conda|cd|ls) .*)"
)
_DEFINED = re.compile(r"^\s*class\s+(\w+)\s*\(|^def\s+(\w+)|^(\w+)\s*=", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell of code. `name` stands for a file's name in tracebacks, and `tree` is what to run."""

    name: str
    source: str
    tree: ast.Module


def needed_cells(path: Path) -> list[Cell]:
    """The notebook's cells, cut down to its subclasses and whatever they depend on.

    A cell that is not Python is passed over, unless it alone defines something that is needed.
    """
    cells, unreadable = [], []
    for number, source in _sources(path):
        name = f"{path}, cell {number}"
        try:
            cells.append(Cell(name, source, _parse(source, name)))
        except SyntaxError as error:
            unreadable.append((source, error))
    statements = [statement for cell in cells for statement in cell.tree.body]
    places, names = needed_statements(statements)
    defined = {"".join(found) for cell in cells for found in _DEFINED.findall(cell.source)}
    for source, problem in unreadable:
        for subclass, *other in _DEFINED.findall(source):
            name = subclass or "".join(other)
            if name not in defined and (subclass or name in names):
                raise problem
    kept = {statements[place] for place in places}
    for cell in cells:
        cell.tree.body = [statement for statement in cell.tree.body if statement in kept]
    return cells


def _sources(path: Path) -> Iterator[tuple[int, str]]:
    """Each cell of Python, with its place among all the cells."""
    try:
        cells = json.loads(decode_text(path.read_bytes()))["cells"]
        sources = ["".join(c["source"]) if c["cell_type"] == "code" else "" for c in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise PluginError("it is not a notebook that Jupyter could open; save it again") from None
    for number, source in enumerate(sources, 1):
        if magic := _CELL_MAGIC.match(source):
            if not _CELL_MAGIC_OF_PYTHON.fullmatch(magic[1]):
                continue
            source = "\n" * magic[0].count("\n") + source[magic.end() :]
        yield number, dedent(source.replace("\r\n", "\n"))


def _parse(source: str, name: str) -> ast.Module:
    """A line is taken for a magic only if Python refuses it, since `% 2` may continue a sum."""
    lines = source.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            place = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _LINE_MAGIC.fullmatch(lines[place])):
                raise
            lines[place] = magic[1] + (magic[2] or "pass")
