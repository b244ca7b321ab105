"""What crosses between a plugin's process and its parent, and the child's end of the pipes.

To a worker, a request is a pickled list of steps. The reply has an entry for each, in plain values
only, so that reading it runs none of the plugin's code.
"""

import mmap
import os
from pathlib import Path
from struct import Struct
from typing import IO, Any

from charlie.plugin.breakpoints import refuse_breakpoints
from charlie.plugin.stack_dumps import dump_stack_to

# The name of a method of the worker's `Host`, the key of an instance, and an argument.
Step = tuple[str, int, Any]

# The index of the step being run, in a file that both sides map. It survives a crash.
PROGRESS = Struct("q")
# After it is room for the stack of a process that hangs or crashes.
STACK_BYTES = 64 * 1024

_LENGTH = Struct("Q")


def send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(_LENGTH.pack(len(data)) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message. Raises `EOFError` if the pipe closes before all of it has come."""
    [size] = _LENGTH.unpack(_read_exactly(pipe, _LENGTH.size))
    return _read_exactly(pipe, size)


def _read_exactly(pipe: IO[bytes], size: int) -> bytes:
    data = pipe.read(size)
    if len(data) < size:
        raise EOFError
    return data


def connect_to_parent(progress_file: str) -> tuple[IO[bytes], IO[bytes], mmap.mmap]:
    """In the child: the pipes for requests and for replies, and the mapped progress file."""
    # The plugin's `print` and `input` must not touch the pipes.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    file = Path(progress_file).open("r+b", buffering=0)  # noqa: SIM115
    progress = mmap.mmap(file.fileno(), 0)
    file.seek(PROGRESS.size)
    dump_stack_to(file)
    refuse_breakpoints()
    return requests, replies, progress
