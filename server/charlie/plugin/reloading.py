"""Making a plugin again when its files are edited, and keeping the old one if that fails."""

import importlib
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType
from typing import Generic, Protocol, TypeVar, runtime_checkable

from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.plugin.sources import with_helpers
from charlie.plugin.specs import Spec
from charlie.plugin.tracebacks import describe_with_line

T = TypeVar("T")

# An editor may empty or remove a file before it writes it, so an edit must last this long.
_SETTLING_SECONDS = 0.1
_LARGEST_COMPARED_BYTES = 1 << 18


@runtime_checkable
class ReplacesPlugins(Protocol):
    """A game's table with plugins of its own that can be made again between rounds."""

    def replaceable_plugins(self) -> Sequence[Spec]: ...

    def replace_plugin(self, spec: Spec) -> None:
        """Raises `CharlieError`, and keeps the old one, if the plugin cannot be made."""


class Reloader(Generic[T]):
    """Watches a plugin's `files` and their helpers. `say` is told once what came of each edit."""

    def __init__(
        self, name: str, files: Sequence[Path], make: Callable[[], T], say: Callable[[str], object]
    ) -> None:
        self._make = make
        self._name = name
        self._main_files = list(files)
        self._say = say
        self._files = with_helpers(self._main_files)
        self._last_tried = self._contents()
        self._is_broken = False
        _remove_bytecode(self._files)

    def newer(self, get_ready: Callable[[T], object] = lambda plugin: None) -> T | None:
        """The plugin as it has been edited, if it has, and can be made and got ready. It blocks."""
        if self._is_broken:  # What it lacks may be a helper that has yet to be written.
            self._find_helpers()
        contents = self._contents()
        if contents == self._last_tried:
            return None
        time.sleep(_SETTLING_SECONDS)
        if self._contents() != contents:
            return None
        self._find_helpers()
        self._last_tried = self._contents()
        _remove_bytecode(self._files)
        old_modules = _forget_modules(self._files)
        try:
            plugin = self._make()
            get_ready(plugin)
        except PLUGIN_FAULTS as error:
            sys.modules.update(old_modules)
            self._is_broken = True
            self._say(f"Kept the old code of {self._name}: {describe_with_line(error)}")
            return None
        self._is_broken = False
        self._say(f"Reloaded {self._name}.")
        return plugin

    def _find_helpers(self) -> None:
        # A broken file shows no imports, so helpers that were found before stay watched.
        self._files = list(dict.fromkeys([*self._files, *with_helpers(self._main_files)]))

    def _contents(self) -> list[object]:
        return [_content_of(file) for file in self._files]


def _content_of(file: Path) -> object:
    """A value that changes with the file. Its time may not, when two saves come close together."""
    try:
        status = file.stat()
        if file.is_file() and status.st_size <= _LARGEST_COMPARED_BYTES:
            return file.read_bytes()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _remove_bytecode(files: Sequence[Path]) -> None:
    """Python trusts bytecode whose source has the same size and was saved in the same second."""
    for file in files:
        if file.suffix == ".py":
            with suppress(OSError):
                Path(cache_from_source(str(file))).unlink()
    importlib.invalidate_caches()


def _forget_modules(files: Sequence[Path]) -> dict[str, ModuleType]:
    """Take the files' modules out of `sys.modules`, so that importing them runs them again."""
    names, paths = {file.name for file in files}, {file.resolve() for file in files}
    forgotten = {}
    for name, module in list(sys.modules.items()):
        # Asking a lazy module for an attribute would load it.
        file = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        if file.name in names and file.resolve() in paths:
            forgotten[name] = sys.modules.pop(name)
    return forgotten
