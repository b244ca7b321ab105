"""A throwaway PostgreSQL on loopback. Run this module to install one where there is none."""

import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg

MISSING = (
    "The tests need PostgreSQL's server: install your system's package (postgresql on Debian, "
    "Ubuntu and Homebrew) so that `initdb` and `postgres` are on PATH."
)


def programs():
    """The folder that holds `initdb` and `postgres`, or None."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    if on_path := shutil.which("initdb"):
        folders.append(Path(on_path).resolve().parent)
    whole = (f for f in folders if (f / "initdb").exists() and (f / "postgres").exists())
    return next(whole, None)


def _unprivileged():
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


class Postgres:
    """Use as a context manager. `stop` and `start` keep the port and the data."""

    def __init__(self):
        self.port = None
        self.process = None
        self._programs = programs()
        self._folder = None
        self._numbers = itertools.count(1)

    def __enter__(self):
        assert self._programs, MISSING
        # Not pytest's folder, which another user cannot enter.
        self._folder = Path(tempfile.mkdtemp(prefix="charlie-postgres-"))
        try:
            if user := _unprivileged():
                os.chown(self._folder, user["user"], user["group"])
            options = ["--username=charlie", "--auth=trust", "--encoding=UTF8", "--no-locale"]
            assert self._run("initdb", "-D", "data", "--no-sync", *options).wait() == 0, self.log
            with socket.create_server(("127.0.0.1", 0)) as probe:
                self.port = probe.getsockname()[1]
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder)

    @property
    def log(self):
        return (self._folder / "log").read_text(encoding="utf-8")

    def new_database(self):
        name = f"house_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def start(self):
        # No fsync: the tests kill processes, never the machine.
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", "fsync=off"]
        self.process = self._run("postgres", "-D", "data", *options)
        deadline = time.monotonic() + 60
        while True:
            try:
                return psycopg.connect(self._url("postgres"), connect_timeout=5).close()
            except psycopg.OperationalError:
                assert self.process.poll() is None, self.log
                assert time.monotonic() < deadline, self.log
                time.sleep(0.05)

    def stop(self, how=signal.SIGINT):
        """SIGINT is PostgreSQL's fast shutdown, and SIGQUIT its crash."""
        if self.process:
            self.process.send_signal(how)
            self.process.wait(60)

    def _url(self, name):
        return f"postgresql://charlie@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        with (self._folder / "log").open("a") as log:
            return subprocess.Popen(
                [self._programs / program, *arguments],
                cwd=self._folder,
                env={k: v for k, v in os.environ.items() if not k.startswith("PG")},
                stdout=log,
                stderr=log,
                **_unprivileged(),
            )


def _install():
    if not programs():
        subprocess.call(["sh", Path(__file__).parents[2] / ".ci" / "debian-install", "postgresql"])
    return 0 if programs() else MISSING


if __name__ == "__main__":
    sys.exit(_install())
