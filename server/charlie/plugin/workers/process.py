"""Supervising a child process that runs a plugin: starting it, timing its answers, ending it."""

import mmap
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

from charlie.plugin.stack_dumps import ask_for_a_dump, traceback_in
from charlie.plugin.workers import wire
from charlie.plugin.workers.reaper import REAPER

MOST_OUTPUT_BYTES = 256 * 1024
_SHOWN_OUTPUT_BYTES = 4096
_CHECK_SECONDS = 0.02
_DRAIN_SECONDS = 0.5
# Thread pools would count against the memory limit, and take cores from the tables.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONUTF8": "1"}


class Died(Exception):
    """The process is gone, or never started.

    `index` is the step that it was running, and `output` is its stack or the last that it printed.
    `status` is its exit status, or `None` if it did not end by itself.
    """

    def __init__(
        self, reason: str, index: int = 0, output: str = "", status: int | None = None
    ) -> None:
        super().__init__(reason)
        self.index = index
        self.output = output
        self.status = status


class Process:
    """A child that runs `module`, which must call `wire.connect_to_parent` with its first argument.

    Only this object's own threads touch the pipes, so the caller can always give up in time.
    """

    def __init__(
        self, module: str, *arguments: str, on_output: Callable[[str], object] = lambda text: None
    ) -> None:
        self._on_output = on_output
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes | None] = SimpleQueue()
        self._output_bytes = 0
        self._last_output = b""
        self._flooded = False
        handle, self._progress_file = tempfile.mkstemp(prefix="charlie-worker-")
        with os.fdopen(handle, "r+b") as file:
            file.write(bytes(wire.PROGRESS.size + wire.STACK_BYTES))
            file.flush()
            self._progress = mmap.mmap(file.fileno(), 0)
        try:
            self._mark = REAPER.new_mark()
            self._child = child = subprocess.Popen(
                # -P keeps a random.py in the working folder from hiding the standard library's.
                [sys.executable, "-P", "-u", "-m", module, self._progress_file, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | _ENVIRONMENT | {self._mark: "1"},
                start_new_session=True,
            )
        except OSError as error:
            self._remove_progress_file()
            raise Died(f"its process could not be started: {error}") from None
        threading.Thread(target=self._write_requests, args=(child.stdin,), daemon=True).start()
        threading.Thread(target=self._read_replies, args=(child.stdout,), daemon=True).start()
        self._listener = threading.Thread(target=self._listen, args=(child.stderr,), daemon=True)
        self._listener.start()

    def send(self, request: bytes) -> None:
        """Queue a request. The child's steps and its output are counted from zero again."""
        self._output_bytes, self._last_output = 0, b""
        wire.PROGRESS.pack_into(self._progress, 0, 0)
        self._requests.put(request)

    def receive(self, seconds_for: Callable[[int], float]) -> bytes:
        """Wait for the child's next message. `seconds_for` gives a step's time limit, by index.

        Raises `Died` if a step overruns or the process ends.
        """
        index, since = 0, time.monotonic()
        while True:
            # What a child sent just before it ended may still be in the pipe.
            ended = self._child.poll() is not None
            with suppress(Empty):
                reply = self._replies.get(timeout=_DRAIN_SECONDS if ended else _CHECK_SECONDS)
                if reply is None or self._flooded:
                    raise self.died()
                self._remove_progress_file()
                return reply
            if ended:
                raise self.died()
            if self._step() != index:
                index, since = self._step(), time.monotonic()
            elif time.monotonic() - since > (seconds := seconds_for(index)):
                ask_for_a_dump(self._child, self._stack)
                raise self.died(f"no answer within {seconds:g} s", index)

    def kill(self) -> None:
        """End the process, with any that it started."""
        REAPER.end(self._child, self._mark)
        self._requests.put(None)
        self._remove_progress_file()

    def died(self, reason: str | None = None, index: int | None = None) -> Died:
        """End the process, and describe how it failed. Give a `reason` if it is still running."""
        self.kill()
        status = self._child.wait()
        self._listener.join(_DRAIN_SECONDS)
        output = traceback_in(self._stack()) or self._last_output.decode(errors="replace")
        index = self._step() if index is None else index
        if self._flooded:
            return Died(f"it printed over {MOST_OUTPUT_BYTES // 1024} KiB at once", index)
        if reason:
            return Died(reason, index, output)
        ending = f"exit status {status}" if status >= 0 else signal.strsignal(-status)
        return Died(f"its process ended ({ending})", index, output, status)

    def _step(self) -> int:
        index: int = wire.PROGRESS.unpack_from(self._progress)[0]
        return index

    def _stack(self) -> bytes:
        return self._progress[wire.PROGRESS.size :]

    def _remove_progress_file(self) -> None:
        if self._progress_file:
            with suppress(OSError):
                Path(self._progress_file).unlink()
                self._progress_file = ""

    def _write_requests(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while (request := self._requests.get()) is not None:
                wire.send(pipe, request)

    def _read_replies(self, pipe: IO[bytes]) -> None:
        # A plugin that writes to the pipe itself makes a length that may be absurd.
        with suppress(OSError, EOFError, OverflowError, MemoryError), pipe:
            while True:
                self._replies.put(wire.receive(pipe))
        self._replies.put(None)
        self._child.wait()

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
