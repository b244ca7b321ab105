"""A real `charlie serve` in a process of its own."""

import os
import re
import signal
import subprocess
import sys
import time

import httpx

from tests.support.forked import Forked


class Server:
    """Use as a context manager. `restart` keeps the port and the database.

    In a test the first start is a fork, which saves the imports. A restart is a new interpreter,
    and so is a server with `env`, under PYTHONPATH or with `fork=False`.
    """

    options = ()

    def __init__(self, folder, config, *, database=None, env=None, fork=True):
        self.folder = folder
        self.config = folder / "charlie.toml"
        self.config.write_text(config, encoding="utf-8")
        self.database = database or f"sqlite:///{folder / 'charlie.db'}"
        self.env = os.environ | (env or {})
        self.port = 0
        self.url = None
        self.process = None
        self.http = None
        self._log = folder / "server.log"
        # A benchmark measures a house as users start it.
        in_a_test = "PYTEST_CURRENT_TEST" in os.environ
        as_usual = not env and "PYTHONPATH" not in os.environ
        self._forks = fork and in_a_test and as_usual and sys.platform == "linux"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        arguments = ["serve", "--config", str(self.config), *self.options]
        arguments += ["--port", str(self.port), "--database", self.database]
        if self._forks and self.process is None:
            self.process = Forked(arguments, self._log, self.env)
        else:
            command = [sys.executable, "-m", "charlie", *arguments]
            with self._log.open("a") as log:
                self.process = subprocess.Popen(
                    command, stdout=subprocess.PIPE, stderr=log, text=True, env=self.env
                )
        found = re.search(r"http://\S+:(\d+)", self.process.stdout.readline())
        assert found, f"the server did not start:\n{self.log}"
        self.url, self.port = found[0], int(found[1])
        self.http = httpx.Client(base_url=f"{self.url}/api/v1", timeout=30, trust_env=False)

    def stop(self, how=signal.SIGTERM):
        self.http.close()
        self.process.send_signal(how)
        try:
            return self.process.wait(15)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def restart(self, how=signal.SIGTERM):
        self.stop(how)
        self.start()

    def wait_for_log(self, text):
        deadline = time.monotonic() + 10
        while text not in self.log:
            assert time.monotonic() < deadline, f"{text!r} is not in the log:\n{self.log}"
            time.sleep(0.02)
