"""What crosses to a worker and back.

A request is a pickled list of steps. The reply has an entry for each, in plain values only, so
that reading it runs none of the plugin's code.
"""

from struct import Struct
from typing import IO, Any

# The name of a method of the worker's `Host`, the key of an instance, and an argument.
Step = tuple[str, int, Any]

# The index of the step being run, in a file that both sides map. It survives a crash.
PROGRESS = Struct("q")
# After it is room for the stack of a process that hangs or crashes.
STACK_BYTES = 16 * 1024

_LENGTH = Struct("Q")


def send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(_LENGTH.pack(len(data)) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    header = pipe.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        raise EOFError
    return pipe.read(_LENGTH.unpack(header)[0])
