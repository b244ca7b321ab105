"""Long work on a background thread, which pages watch and stop."""

import logging
import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

from fastapi import APIRouter
from starlette.exceptions import HTTPException

from charlie.core.errors import CharlieError

log = logging.getLogger(__name__)

State = Literal["running", "stopping", "stopped", "finished", "failed"]


class Stopped(KeyboardInterrupt):
    """The lab's Ctrl-C, on which the simulator keeps the rounds that it has."""


class Job(ABC):
    """`work` calls `check_stop` often."""

    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self.error: str | None = None
        self._ending: State | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="charlie-lab", daemon=True)

    @abstractmethod
    def work(self) -> None: ...

    @property
    def state(self) -> State:
        return self._ending or ("stopping" if self._stop.is_set() else "running")

    @property
    def active(self) -> bool:
        return self._ending is None

    def start(self) -> None:
        self._thread.start()

    def stop(self, wait: float = 0) -> None:
        self._stop.set()
        self._thread.join(wait)

    def check_stop(self) -> None:
        if self._stop.is_set():
            raise Stopped

    def _run(self) -> None:
        try:
            self.work()
        except KeyboardInterrupt:
            self._ending = "stopped"
        except CharlieError as error:
            self.error, self._ending = str(error), "failed"
        except BaseException as error:  # A job that never ended would hold its bench for ever.
            log.exception("a job of the lab failed")
            self.error, self._ending = f"{type(error).__name__}: {error}", "failed"
        else:
            self._ending = "finished"


AnyJob = TypeVar("AnyJob", bound=Job)


class Bench(Generic[AnyJob]):
    """Holds the latest job of one kind, and lets only one run."""

    def __init__(self, noun: str) -> None:
        self.job: AnyJob | None = None
        self._noun = noun
        self._lock = threading.Lock()

    def start(self, job: AnyJob) -> None:
        with self._lock:
            if self.job and self.job.active:
                raise HTTPException(409, f"another {self._noun} is running; stop it first")
            job.start()
            self.job = job

    def latest(self) -> AnyJob:
        if self.job is None:
            raise HTTPException(404, f"no {self._noun} has been started")
        return self.job


def job_routes(
    prefix: str, bench: Bench[AnyJob], status: Callable[[AnyJob], dict[str, Any]]
) -> APIRouter:
    """A router that watches and stops a bench's job."""
    router = APIRouter(prefix=prefix)

    @router.get("")
    def watch() -> dict[str, Any] | None:
        return status(bench.job) if bench.job else None

    @router.delete("", status_code=204)
    def stop() -> None:
        bench.latest().stop()

    return router
