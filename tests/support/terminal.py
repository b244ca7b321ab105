"""A `charlie` command on a real pseudo-terminal."""

import os
import re
import select
import subprocess
import sys
import time

import pytest

PATIENCE_SECONDS = 60


class Terminal:
    """Use as a context manager. `shown` is all that has reached the screen."""

    def __init__(self, *arguments, stdout=None):
        pty = pytest.importorskip("pty")
        self._keyboard, screen = pty.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "charlie", *map(str, arguments)],
            stdin=screen,
            stdout=stdout or screen,
            stderr=screen,
            env=os.environ | {"TERM": "xterm", "PYTHONBREAKPOINT": ""},
        )
        os.close(screen)
        self.shown = ""
        self._read_up_to = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)

    def until(self, pattern):
        """What appears from the last match to the next."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.compile(pattern).search(self.shown, self._read_up_to)):
            assert self._read(deadline), f"{pattern!r} never appeared in:\n{self.shown}"
        start, self._read_up_to = self._read_up_to, found.end()
        return self.shown[start : found.end()]

    def type(self, line):
        os.write(self._keyboard, f"{line}\n".encode())

    def exit_code(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._read(deadline):
            pass
        return self.process.wait(5)

    def _read(self, deadline):
        if not select.select([self._keyboard], [], [], max(deadline - time.monotonic(), 0))[0]:
            return False
        try:
            data = os.read(self._keyboard, 65536)
        except OSError:  # Linux says so when the program has ended.
            return False
        self.shown += data.decode(errors="replace")
        return bool(data)
