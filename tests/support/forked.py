"""`charlie` in a process of its own, forked from one that has done the slow imports already."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import entry_points
from pathlib import Path

# What tests add to the path later is no more visible to a fork than to a new interpreter.
_IMPORT_PATH = sys.path.copy()
_PRELOADED = ("charlie.cli.main", "charlie.api.server", "numba", "psycopg")


def _context():
    context = multiprocessing.get_context("forkserver")
    plugins = entry_points(group="charlie")
    bundled = [each.module for each in plugins if each.dist.name == "charlie-blackjack"]
    context.set_forkserver_preload([*_PRELOADED, *bundled])
    return context


class Forked:
    """The part of `Popen` that the tests use. `stdout` is a pipe, and stderr is added to `log`."""

    def __init__(self, arguments, log, env):
        context = _context()
        reader, writer = context.Pipe(duplex=False)
        with reader, writer:
            setting = (arguments, writer, log, env, _IMPORT_PATH)
            self._process = context.Process(target=_run, args=setting, daemon=True)
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()))
        self.args, self.pid = arguments, self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(arguments, output, log, env, import_path):
    from charlie.cli.main import main

    gc.freeze()  # A collection would copy every page that the fork shares with its parent.
    with output, log.open("a") as errors:
        os.dup2(output.fileno(), 1)
        os.dup2(errors.fileno(), 2)
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:] = [str(Path.cwd()), *import_path]
    sys.argv = ["charlie", *arguments]
    main()
