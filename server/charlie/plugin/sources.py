"""The files that a plugin is made from."""

import ast
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from charlie.core.errors import CharlieError
from charlie.plugin.notebooks import needed_cells
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec

_CHARLIE = Path(__file__).resolve().parents[1]


def main_files(registry: Registry, spec: Spec) -> list[Path]:
    """The files that a spec names, and the module of an installed plugin that is not bundled."""
    files = [spec.path] if spec.path else []
    # Unlike Path.is_file, this does not raise for a value that is too long to be a file's name.
    values = [value for value in spec.options.values() if isinstance(value, str)]
    files += [Path(value) for value in values if os.path.isfile(value)]  # noqa: PTH113
    for factory in () if spec.path else registry.installed_factories(spec.name):
        module = sys.modules.get(getattr(factory, "__module__", ""))
        if file := getattr(module, "__file__", None):
            files.append(Path(file))
    return [file.absolute() for file in files]


def with_helpers(files: list[Path]) -> list[Path]:
    """The files, with what a folder among them holds, and the modules beside them that they use."""
    found = list(files)
    for file in found:  # The list grows as it is read.
        further = sorted(file.glob("*.*")) if file in files and file.is_dir() else _helpers(file)
        found += [each for each in dict.fromkeys(further) if each not in found]
    return found


def parsed(file: Path) -> ast.Module:
    """The syntax tree of a Python file or a notebook. Any other or broken file's is empty."""
    try:
        if file.suffix.lower() == ".ipynb":
            return ast.Module([node for cell in needed_cells(file) for node in cell.tree.body], [])
        return ast.parse(file.read_bytes() if file.suffix.lower() == ".py" else "")
    except (OSError, SyntaxError, ValueError, RecursionError, CharlieError):
        return ast.parse("")


def _helpers(file: Path) -> Iterator[Path]:
    folders = [file.resolve().parent]
    while (folders[-1] / "__init__.py").is_file() and folders[-1].parent != folders[-1]:
        yield folders[-1] / "__init__.py"
        folders.append(folders[-1].parent)
    for name in _imported_names(parsed(file)):
        for folder in folders:
            stem = folder.joinpath(*name.split("."))
            for candidate in (stem.parent / f"{stem.name}.py", stem / "__init__.py"):
                if candidate.is_file() and _CHARLIE not in candidate.parents:
                    yield candidate


def _imported_names(tree: ast.Module) -> Iterator[str]:
    """Every dotted name that may be a module, since `from a import b` can import `a.b`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = [node.module] if node.module else []
            yield from package
            yield from (".".join([*package, a.name]) for a in node.names if a.name != "*")
