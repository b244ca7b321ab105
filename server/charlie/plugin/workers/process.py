"""One life of a worker process, watched from outside."""

import marshal
import mmap
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from charlie.plugin.stack_dumps import ask_for_a_dump, traceback_in
from charlie.plugin.workers import wire
from charlie.plugin.workers.reaper import REAPER

MOST_OUTPUT_BYTES = 256 * 1024
_SHOWN_OUTPUT_BYTES = 4096
_CHECK_SECONDS = 0.02
# Thread pools would count against the memory limit, and take cores from the tables.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONUTF8": "1"}

Reply = tuple[list[Any], dict[int, tuple[str, str, bool]]]


class Died(Exception):
    """The process is gone, during the step at `index`. `output` is its stack or last words."""

    def __init__(self, index: int, reason: str, output: str) -> None:
        super().__init__(reason)
        self.index = index
        self.output = output


class Process:
    """Only its own threads touch the pipes, so the caller can always give up in time."""

    def __init__(self, megabytes: int, on_output: Callable[[str], object]) -> None:
        self._on_output = on_output
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._output_bytes = 0
        self._last_output = b""
        self._flooded = False
        handle, self._progress_file = tempfile.mkstemp(prefix="charlie-worker-")
        with os.fdopen(handle, "r+b") as file:
            file.write(bytes(wire.PROGRESS.size + wire.STACK_BYTES))
            file.flush()
            self._progress = mmap.mmap(file.fileno(), 0)
        threading.Thread(target=self._exchange, args=(megabytes,), daemon=True).start()
        started = self._replies.get()
        if isinstance(started, OSError):
            self._remove_progress_file()
            raise Died(0, f"its process could not be started: {started}", "")
        self._child: subprocess.Popen[bytes] = started
        self._listener = threading.Thread(target=self._listen, args=(started.stderr,), daemon=True)
        self._listener.start()

    def run(self, steps: Sequence[wire.Step], seconds_for: Callable[[wire.Step], float]) -> Reply:
        """The steps' values and faults. Raises `Died` if one overruns or ends the process."""
        self._output_bytes, self._last_output = 0, b""
        wire.PROGRESS.pack_into(self._progress, 0, 0)
        self._requests.put(pickle.dumps(steps, pickle.HIGHEST_PROTOCOL))
        index, since = 0, time.monotonic()
        while True:
            with suppress(Empty):
                reply: Reply | None = self._replies.get(timeout=_CHECK_SECONDS)
                if reply is None or self._flooded:
                    raise self._died(None)
                self._remove_progress_file()
                return reply
            if self._step() != index:
                index, since = self._step(), time.monotonic()
            elif self._child.poll() is not None:
                raise self._died(None)
            elif time.monotonic() - since > (seconds := seconds_for(steps[index])):
                ask_for_a_dump(self._child, self._stack)
                raise self._died(f"no answer within {seconds:g} s", index)

    def kill(self) -> None:
        """End the process, with any that it started."""
        REAPER.end(self._child, self._mark)
        self._requests.put(None)
        self._remove_progress_file()

    def _step(self) -> int:
        index: int = wire.PROGRESS.unpack_from(self._progress)[0]
        return index

    def _stack(self) -> bytes:
        return self._progress[wire.PROGRESS.size :]

    def _died(self, reason: str | None, index: int | None = None) -> Died:
        self.kill()
        status = self._child.wait()
        self._listener.join(0.5)
        output = traceback_in(self._stack()) or self._last_output.decode(errors="replace")
        if self._flooded:
            reason, output = f"it printed over {MOST_OUTPUT_BYTES // 1024} KiB at once", ""
        ending = f"exit status {status}" if status >= 0 else signal.strsignal(-status)
        reason = reason or f"its process ended ({ending})"
        return Died(self._step() if index is None else index, reason, output)

    def _remove_progress_file(self) -> None:
        if self._progress_file:
            with suppress(OSError):
                Path(self._progress_file).unlink()
                self._progress_file = ""

    def _exchange(self, megabytes: int) -> None:
        command = [sys.executable, "-P", "-u", "-m", f"{__package__}.child"]
        try:
            self._mark = REAPER.new_mark()
            child = subprocess.Popen(
                [*command, self._progress_file, str(megabytes)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | _ENVIRONMENT | {self._mark: "1"},
                start_new_session=True,
            )
        except OSError as error:
            self._replies.put(error)
            return
        self._replies.put(child)
        assert child.stdin and child.stdout
        with suppress(OSError, EOFError, ValueError, MemoryError), child.stdin, child.stdout:
            while (request := self._requests.get()) is not None:
                wire.send(child.stdin, request)
                self._replies.put(marshal.loads(wire.receive(child.stdout)))
        self._replies.put(None)
        child.wait()

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            while chunk := os.read(output.fileno(), 65_536):
                if (room := _SHOWN_OUTPUT_BYTES - self._output_bytes) > 0:
                    self._on_output(chunk[:room].decode(errors="replace"))
                self._output_bytes += len(chunk)
                self._last_output = (self._last_output + chunk)[-_SHOWN_OUTPUT_BYTES:]
                if self._output_bytes > MOST_OUTPUT_BYTES:
                    self._flooded = True
                    self._child.kill()
                    return
