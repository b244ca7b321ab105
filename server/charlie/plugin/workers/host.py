"""What a worker process does with its plugin. Each game adds the steps that its plugins need."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from charlie.core.contract import PluginKind
from charlie.core.events import Event
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec


def _move_into(folders: Sequence[Path]) -> None:
    """Run in the first folder as its author did, but leave no cache in it and open no plots."""
    os.chdir(folders[0])
    sys.path += [str(folder.resolve()) for folder in (*folders[1:], folders[0])]
    sys.dont_write_bytecode = True
    os.environ["MPLBACKEND"] = "agg"


class Host(ABC):
    """Holds instances of one plugin by key. Each public method is a step, of a key and a value.

    `context` is what the table's plugins prepare with, such as its rules.
    """

    def __init__(self, kind: PluginKind, spec: Spec, context: Any) -> None:
        self.kind, self.context = kind, context
        self.plugins: dict[int, Any] = {}
        self.randoms: dict[int, Random] = {}
        self._spec = spec
        self._registry = Registry() if spec.is_python_file else Registry.discover()
        if spec.folders:
            _move_into(spec.folders)
        self._spare = self._make()
        self.facts = self._facts_of(self._spare)

    def open(self, key: int, seed: str) -> None:
        """Make and prepare a new instance, whose randomness starts from `seed`."""
        self.randoms[key] = Random(seed)
        self.plugins.pop(key, None)
        plugin, self._spare = self._spare or self._make(), None
        self.plugins[key] = plugin
        self._prepare(plugin)

    def tell(self, key: int, events: list[Event]) -> None:
        observe = self._observe_of(self.plugins[key])
        for event in events:
            observe(event)

    def _make(self) -> Any:
        return self._registry.create(self.kind, self._spec)

    def _observe_of(self, plugin: Any) -> Callable[[Event], object]:
        observe: Callable[[Event], object] = plugin.observe
        return observe

    @abstractmethod
    def _facts_of(self, plugin: Any) -> dict[str, Any]:
        """Plain values that the parent needs, with `observes` among them."""

    @abstractmethod
    def _prepare(self, plugin: Any) -> None: ...
