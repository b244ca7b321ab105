"""What the commands print: tables, JSON and progress."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import TextIO


def printable(text: str) -> str:
    r"""Escape the control characters that could steer a terminal.

    >>> printable("a\x1b[2Jb")
    'a\\x1b[2Jb'
    """
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_table(rows: Sequence[Sequence[str]], align: str) -> None:
    """Print columns, never cut short. `align` has a "<" or a ">" for each."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        columns = zip(row, align, widths, strict=True)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in columns).rstrip())


@contextmanager
def plugin_prints_aside(wanted: bool) -> Iterator[TextIO]:
    """Send what plugins print to stderr, which keeps JSON clean. Gives the real stdout."""
    stdout = sys.stdout
    with ExitStack() as stack:
        if wanted and sys.__stdout__ and sys.__stderr__ and sys.stdout is sys.__stdout__:
            # Compiled libraries and child processes write to the descriptor itself.
            stdout.flush()
            real = os.fdopen(os.dup(1), "w", 1, stdout.encoding, stdout.errors)
            stdout = stack.enter_context(real)
            stack.callback(os.dup2, real.fileno(), 1)
            os.dup2(2, 1)
        stack.enter_context(redirect_stdout(sys.stderr if wanted else stdout))
        yield stdout


@contextmanager
def progress_bar(label: str, total: int, *, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the count so far. The bar shows on a terminal's stderr.

    It goes away for good when a plugin starts a debugger, whose prompt it would draw over.
    """
    if not (shown and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    from charlie.plugin.breakpoints import before_debugger

    progress = Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    )
    with progress, before_debugger(progress.stop):
        task = progress.add_task(label, total=total)
        yield lambda done: progress.update(task, completed=done)
