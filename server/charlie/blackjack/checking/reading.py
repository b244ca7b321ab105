"""Faults that show in a plugin's source without running it."""

import inspect
from collections.abc import Iterator
from difflib import get_close_matches
from types import CodeType, ModuleType

from charlie.blackjack.plugins.kinds import Kind
from charlie.core.errors import unknown
from charlie.plugin.factories import is_async
from charlie.plugin.hook_faults import hidden_hooks
from charlie.plugin.hooks import KIND_OF_HOOK, PROJECT

_HOOKS = list(KIND_OF_HOOK)


def hook_faults(module: ModuleType) -> Iterator[tuple[str, str]]:
    """Each problem with the module's hooks, and its message."""
    yield from (("unmarked-hook", reason) for reason in hidden_hooks(module))
    for name, function in vars(module).items():
        if not inspect.isfunction(function):
            continue
        mark = getattr(function, f"{PROJECT}_impl", None)
        if mark is not None:
            name = _option(mark, "specname") or name
        if name not in _HOOKS:
            if (mark is None and get_close_matches(name, _HOOKS, cutoff=0.85)) or (
                mark is not None and not _option(mark, "optionalhook")
            ):
                yield "misspelled", unknown("hook", name, _HOOKS)
        elif mark is None:
            yield "unmarked-hook", f"`{name}` is ignored until it is marked @charlie.hookimpl"
        elif is_async(function):
            yield "async", f"`{name}` is async, but hooks are plain functions"


def method_faults(plugin: type, kind: Kind) -> Iterator[tuple[str, str]]:
    """Each problem with the class's methods, and its message."""
    base = next((base for base in kind.bases if issubclass(plugin, base)), kind.bases[0])
    known = [name for name in dir(base) if not name.startswith("_")]
    layers = [layer for layer in plugin.__mro__[:-1] if not layer.__module__.startswith("charlie.")]
    written = {name for layer in layers for name in vars(layer)}
    methods = {
        name: method
        for name in sorted(written)
        if inspect.isfunction(method := getattr(plugin, name, None))
    }
    # A method that the class itself calls is a helper, however it is spelled.
    used = {name for method in methods.values() for name in _names_in(method.__code__)}
    unwritten = [name for name in known if name not in written]
    for name in methods:
        if name not in known and name not in used and not name.startswith("_"):
            for meant in get_close_matches(name.lower(), unwritten, n=1, cutoff=0.75):
                yield "misspelled", f"`{name}` is never called; did you mean `{meant}`?"


def _option(mark: object, name: str) -> str | None:
    return mark.get(name) if isinstance(mark, dict) else getattr(mark, name, None)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
