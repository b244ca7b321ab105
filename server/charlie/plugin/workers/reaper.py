"""A helper process that ends workers, and every process that their plugins started.

Each worker has a mark in its environment, which its descendants inherit even if they detach. The
helper reads marks from its standard input and ends the processes that carry them. Its input closes
when its parent dies, however that happens, and it then ends all of that parent's workers.

It runs as a script, and imports nothing of Charlie, so that it starts at once and stays small.
"""

import os
import secrets
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import count

import psutil


class Reaper:
    """The parent's side. The helper process starts with the first mark."""

    def __init__(self) -> None:
        self._prefix = f"CHARLIE_WORKER_{secrets.token_hex(8).upper()}_"
        self._numbers = count()
        self._lock = threading.Lock()
        self._helper: subprocess.Popen[bytes] | None = None

    def new_mark(self) -> str:
        """The name of a variable to set in a new worker's environment."""
        with self._lock:
            if self._helper is None or self._helper.poll() is not None:
                self._helper = subprocess.Popen(
                    [sys.executable, "-P", __file__, self._prefix],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    # A signal to the parent's whole group must leave the helper to do its work.
                    start_new_session=True,
                )
            return f"{self._prefix}{next(self._numbers)}_MARK"

    def end(self, worker: subprocess.Popen[bytes], mark: str) -> None:
        """Kill a worker that leads its own process group, and have its descendants killed."""
        _kill_group(worker.pid)
        worker.kill()
        with self._lock, suppress(OSError):
            assert self._helper and self._helper.stdin
            self._helper.stdin.write(f"{mark}\n".encode())


REAPER = Reaper()


def _kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


def _kill_marked(prefix: str) -> None:
    killed: set[psutil.Process] = set()
    # A process may start another while this looks, so look until there is nothing new.
    while marked := {each for each in psutil.process_iter() if _has_mark(each, prefix)} - killed:
        for process in marked:
            _kill_group(process.pid)
            with suppress(psutil.Error):
                process.kill()
        killed |= marked


def _has_mark(process: psutil.Process, prefix: str) -> bool:
    try:
        return any(name.startswith(prefix) for name in process.environ())
    except (psutil.Error, OSError):
        return False


if __name__ == "__main__":
    for line in sys.stdin:
        _kill_marked(line.strip())
    _kill_marked(sys.argv[1])
