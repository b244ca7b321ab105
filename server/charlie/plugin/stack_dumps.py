"""Learning where a plugin was when its process hung or crashed."""

import faulthandler
import re
import signal
import sys
import time
from collections.abc import Callable
from subprocess import Popen
from traceback import FrameSummary
from typing import IO

from charlie.plugin.tracebacks import format_frames

_DUMP_SECONDS = 1.0

# What `faulthandler` writes, innermost frame first, with escapes for all that is not ASCII.
_DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)
_LAST_LINE = re.compile(rb"(?:in _run_module_as_main|  \.\.\.)\n")
_ESCAPE = re.compile(r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})")


def dump_stack_to(file: IO[bytes]) -> None:
    """In a plugin's process: on a crash, or on `ask_for_a_dump`, write where it was."""
    faulthandler.enable(file, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, file, all_threads=False)


def ask_for_a_dump(process: Popen[bytes], read: Callable[[], bytes]) -> None:
    """Ask a hung process where it is, and give it a moment to finish writing that."""
    if sys.platform != "win32":
        process.send_signal(signal.SIGUSR1)
        deadline = time.monotonic() + _DUMP_SECONDS
        while not _LAST_LINE.search(read()) and time.monotonic() < deadline:
            time.sleep(_DUMP_SECONDS / 100)


def traceback_in(dump: bytes) -> str:
    """What `dump_stack_to` wrote, as a traceback."""
    frames = [
        FrameSummary(_unescaped(file), int(line), _unescaped(function))
        for file, line, function in _DUMPED_FRAME.findall(dump.decode(errors="replace"))
    ]
    return format_frames(reversed(frames))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[0][2:], 16)), text)
