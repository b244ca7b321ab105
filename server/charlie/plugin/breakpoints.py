"""Making way for a debugger that a plugin starts, or saying why none can start."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NoReturn

from charlie.plugin.errors import HOW_TO_DEBUG, PluginError

_listeners: list[Callable[[], object]] = []


@contextmanager
def before_debugger(listener: Callable[[], object]) -> Iterator[None]:
    """Call `listener` whenever a debugger is about to start. If it raises, none does."""
    _listen_for_debuggers()
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def refuse_breakpoints() -> None:
    """Make `breakpoint()` a fault in this process, unless PYTHONBREAKPOINT says what it does."""

    def refuse(*arguments: object, **options: object) -> NoReturn:
        raise PluginError(f"breakpoint() cannot stop here, without a terminal. {HOW_TO_DEBUG}")

    if not os.environ.get("PYTHONBREAKPOINT"):
        sys.breakpointhook = refuse


@cache
def _listen_for_debuggers() -> None:
    # A wrapper around `sys.breakpointhook` would miss `pdb.set_trace()`, and pdb would stop in it.
    sys.addaudithook(_on_audit_event)


def _on_audit_event(event: str, arguments: object) -> None:
    if event == "pdb.Pdb" or (
        event == "builtins.breakpoint" and os.environ.get("PYTHONBREAKPOINT") != "0"
    ):
        for listener in list(_listeners):
            listener()
