"""The worker process: it holds instances of one plugin, and runs the steps that it is sent."""

import marshal
import pickle
import sys
from contextlib import suppress
from typing import Any

from charlie.core.errors import CharlieError
from charlie.plugin.errors import describe_fault
from charlie.plugin.tracebacks import authors_traceback
from charlie.plugin.workers import wire


def _fault(error: BaseException) -> tuple[str, str, bool]:
    """The reason, the traceback through the author's code, and whether to start afresh."""
    cause = error.__cause__ if isinstance(error, CharlieError) and error.__cause__ else error
    told = authors_traceback(cause)
    if isinstance(cause, MemoryError):
        return "it went over its memory limit", told, True
    return describe_fault(error)[:1000], told[-8000:], False


def _set_limits(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


def main(progress_file: str, megabytes: str) -> None:
    _set_limits(int(megabytes))
    requests, replies, progress = wire.connect_to_parent(progress_file)
    host: Any = None
    with suppress(EOFError, BrokenPipeError):
        while True:
            values: list[object] = []
            faults: dict[int, tuple[str, str, bool]] = {}
            for index, (name, key, argument) in enumerate(pickle.loads(wire.receive(requests))):
                wire.PROGRESS.pack_into(progress, 0, index)
                try:
                    if name == "load":
                        host_class, *request = argument
                        host = host_class(*request)
                        values.append(host.facts)
                    else:
                        values.append(getattr(host, name)(key, argument))
                except BaseException as error:
                    values.append(None)
                    faults[index] = _fault(error)
            wire.send(replies, marshal.dumps((values, faults)))


if __name__ == "__main__":
    main(*sys.argv[1:])
