"""Where a plugin went wrong, for its author: without Charlie's own frames."""

import traceback
from collections.abc import Iterable
from pathlib import Path
from traceback import FrameSummary

from charlie.core.errors import CharlieError
from charlie.plugin.errors import describe_fault

_PACKAGE = Path(__file__).parents[1]
_CLIENT = "charlie_client"
_MOST_FRAMES = 30


def authors_frames(error: BaseException) -> list[FrameSummary]:
    """The frames under the one that caught the error, outermost first."""
    return _authors(traceback.extract_tb(error.__traceback__)[1:])


def authors_traceback(error: BaseException) -> str:
    """As Python prints it; empty if the error was Charlie's objection to an answer."""
    told = format_frames(authors_frames(error))
    if told or isinstance(error, SyntaxError):
        told += "".join(traceback.format_exception_only(error))
    return told


def describe_with_line(error: BaseException) -> str:
    """The fault in one line, which names the last line to run in the plugin's own file."""
    frames = authors_frames(error)
    if isinstance(error, CharlieError | SyntaxError) or not frames:
        return describe_fault(error)
    last = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    return f"{describe_fault(error)} ({Path(last.filename).name}, line {last.lineno})"


def format_frames(frames: Iterable[FrameSummary]) -> str:
    """The author's frames among these, as a traceback without its last line."""
    lines = traceback.format_list(_authors(frames)[-_MOST_FRAMES:])
    return "Traceback (most recent call last):\n" + "".join(lines) if lines else ""


def _authors(frames: Iterable[FrameSummary]) -> list[FrameSummary]:
    return [frame for frame in frames if not _is_ours(frame.filename)]


def _is_ours(filename: str) -> bool:
    file = Path(filename)
    return (
        filename.startswith("<frozen ") or _PACKAGE in file.parents or file.parent.name == _CLIENT
    )
