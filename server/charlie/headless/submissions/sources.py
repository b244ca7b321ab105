"""What a Python file or a notebook defines, imports and names, as far as its source shows."""

import ast
import os
import re
import sys
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from charlie.plugin.errors import PluginError
from charlie.plugin.notebooks import needed_cells

_ABSTRACT_BASES = ("Bot", "GameBot")
_LONGEST_PATH = 200
# These always win over a student's file, so a student called Charlie is nobody's helper.
_INSTALLED = {*sys.stdlib_module_names, "charlie"}


@dataclass(frozen=True, slots=True)
class SourceClass:
    """`bases` are a module and a name each; the module is empty for a name that is not imported."""

    bases: list[tuple[str, str]]
    has_play: bool
    is_stub: bool


@dataclass(slots=True)
class Source:
    """A file's code. `digest` is the same for files that differ only in layout and comments."""

    readable: bool = True
    classes: dict[str, SourceClass] = field(default_factory=dict)
    imports: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)
    has_tests: bool = False
    digest: str = ""


def read_source(path: Path) -> Source:
    try:
        with warnings.catch_warnings(action="ignore"):
            if path.suffix.lower() == ".ipynb":
                body = [each for cell in needed_cells(path) for each in cell.tree.body]
            else:
                body = ast.parse(path.read_bytes()).body
        return _source_of(ast.Module(body, []))
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError, PluginError):
        return Source(readable=False)  # Its worker will say what is wrong.


def _source_of(tree: ast.Module) -> Source:
    source = Source(digest=sha256(ast.dump(tree).encode(errors="replace")).hexdigest())
    origins: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            for alias in node.names:
                full = f"{module}.{alias.name}" if module else alias.name
                origins[alias.asname or alias.name] = full
                if getattr(node, "level", 0) or full.partition(".")[0] not in _INSTALLED:
                    source.imports.update(full.split("."))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            if 0 < len(node.value) < _LONGEST_PATH:
                source.strings.add(node.value)
        elif isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            source.has_tests = True
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            bases = [_origin(ast.unparse(base), origins) for base in node.bases]
            plays = [f for f in node.body if isinstance(f, ast.FunctionDef) and f.name == "play"]
            # A notebook may build on its own earlier class of the same name.
            if ("", node.name) in bases and node.name in source.classes:
                bases += source.classes[node.name].bases
            source.classes[node.name] = SourceClass(bases, bool(plays), any(map(_is_stub, plays)))
    return source


def _origin(base: str, origins: Mapping[str, str]) -> tuple[str, str]:
    head, dot, tail = base.partition(".")
    *modules, name = (origins.get(head, head) + dot + tail).split(".")
    return (modules[-1] if modules else ""), name


def _is_stub(play: ast.FunctionDef) -> bool:
    return not any(isinstance(node, ast.Return) and node.value for node in ast.walk(play))


class Family:
    """The classes of the files that can import each other, and which of them are bots."""

    def __init__(self, sources: Mapping[Path, Source]) -> None:
        self._sources = sources

    def bots_in(self, path: Path) -> list[str]:
        """The file's classes that can play, without the mere bases of its other classes."""
        classes = self._sources[path].classes
        bases = {name for each in classes.values() for module, name in each.bases if not module}
        return [
            name
            for name, each in classes.items()
            if self._plays(path, name, ()) and not (each.is_stub and name in bases)
        ]

    def files_with_bots(self) -> set[Path]:
        """The files that define a bot which no other file builds on."""
        bases = {path for path, _ in self.imported_bases(self._sources)}
        return {path for path in self._sources.keys() - bases if self.bots_in(path)}

    def imported_bases(self, paths: Iterable[Path]) -> set[tuple[Path, str]]:
        """The classes of other files that these files' classes derive from."""
        found = (
            (path, self._find(path, *base))
            for path in paths
            for each in self._sources[path].classes.values()
            for base in each.bases
        )
        return {base for path, base in found if base and base[0] != path}

    def _plays(self, path: Path, name: str, below: tuple[tuple[Path, str], ...]) -> bool | None:
        """Whether the class can play, or `None` if it is no bot at all."""
        each, below = self._sources[path].classes[name], (*below, (path, name))
        inherited: list[bool | None] = []
        for module, base in each.bases:
            if (found := self._find(path, module, base)) and found not in below:
                inherited.append(self._plays(*found, below))
            elif base.endswith("Bot"):
                inherited.append(base not in _ABSTRACT_BASES)
            elif module and each.has_play and base not in ("ABC", "Protocol"):
                inherited.append(True)  # Its base is in a package, or in a file that is broken.
        if all(plays is None for plays in inherited):
            return None
        return each.has_play or any(inherited)

    def _find(self, path: Path, module: str, name: str) -> tuple[Path, str] | None:
        source = self._sources[path]
        if not module and name in source.classes:
            return path, name
        # A name that is not imported by itself may have come with a `*`.
        modules = {module} if module else source.imports
        holders = [
            other
            for other, theirs in self._sources.items()
            if name in theirs.classes and other != path and modules & module_names(other)
        ]
        nearest = min(holders, key=lambda other: other.parent != path.parent, default=None)
        return (nearest, name) if nearest else None


def module_names(path: Path) -> set[str]:
    """The names by which an import can reach the file."""
    if path.suffix.lower() != ".py":
        return set()
    return {path.parent.name if path.stem == "__init__" else path.stem}


def names_in(strings: Iterable[str]) -> set[str]:
    """The names of the files and folders that the strings lead through, if they are paths."""
    return {part for text in strings for part in re.split(r"[/\\]", text) if part}


def folders_for(path: Path, root: Path, strings: Iterable[str]) -> tuple[Path, ...]:
    """The folders that a bot may import from, up to `root`, after the one that it should run in.

    It runs beside its file, unless the paths in its code lead to more files from another folder.
    """
    own = [folder for folder in path.parents if folder.is_relative_to(root)]
    paths = [text for text in strings if text.strip("./")]

    def files_found(folder: Path) -> int:
        return sum(os.path.isfile(folder / text) for text in paths)  # noqa: PTH113

    return max([*own, Path.cwd()], key=files_found), *own
