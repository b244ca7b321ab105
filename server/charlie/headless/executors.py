"""Where tasks run: in this thread, on threads, in local processes, or on a cluster."""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from charlie.core.errors import CharlieError, brief
from charlie.headless.executor_base import Executor, Pooled, Result, Task, WorkersFailed

__all__ = [
    "Executor",
    "InProcess",
    "Processes",
    "Result",
    "Task",
    "Threads",
    "WorkersFailed",
    "can_travel",
    "check_workers",
    "open_executor",
    "usable_cores",
]

MAX_WORKERS = 1024


class InProcess(Executor):
    """Runs each task when its result is asked for."""

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        return (work(task) for task in tasks)

    def close(self) -> None:
        """Nothing runs ahead, so nothing is left to cancel."""


class Threads(Pooled):
    """A pool of threads, for tasks that release the GIL. It starts at once and pickles nothing."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._pool = ThreadPoolExecutor(workers, thread_name_prefix="charlie-worker")

    def _submit(self, work: Callable[[Task], Result], task: Task) -> Any:
        return self._pool.submit(work, task)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class Processes(Pooled):
    """A pool of processes, which do not run the user's script again and end with this one."""

    def __init__(self, workers: int) -> None:
        from loky import ProcessPoolExecutor

        from charlie.plugin.workers.reaper import REAPER

        self.workers = workers
        self._pool = ProcessPoolExecutor(
            workers,
            initializer=_start_worker,
            initargs=(sys.stdout is sys.stderr,),
            env={REAPER.new_mark(): "1"},
        )

    def _submit(self, work: Callable[[Task], Result], task: Task) -> Any:
        with _reporting_deaths(), _ctrl_c_held_back():
            return self._pool.submit(work, task)

    def _result(self, future: Any) -> Any:
        with _reporting_deaths():
            return future.result()

    def _cancel(self, futures: Iterable[Any]) -> None:
        """Do nothing: loky fails on a cancelled future when `close` kills its workers."""

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)


def open_executor(
    workers: int | None = None, scheduler: str | None = None, *, gil_free: bool = False
) -> Executor:
    """The Dask cluster at `scheduler`, or else `workers` local ones; by default, one a core.

    >>> with open_executor(workers=2, gil_free=True) as executor:
    ...     list(executor.map(abs, [-1, 2, -3]))
    [1, 2, 3]
    """
    check_workers(workers, scheduler)
    if scheduler is not None:
        from charlie.headless.cluster import Cluster

        return Cluster(scheduler)
    if workers is None:
        workers = usable_cores()
    if workers == 1:
        return InProcess()
    return Threads(workers) if gil_free else Processes(workers)


def check_workers(workers: object, scheduler: object) -> None:
    if workers is not None and (type(workers) is not int or not 1 <= workers <= MAX_WORKERS):
        raise CharlieError(
            f"workers must be a whole number from 1 to {MAX_WORKERS}, not {brief(workers)}"
        )
    if scheduler is None:
        return
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise CharlieError(f"a scheduler is an address, tcp://HOST:PORT, not {brief(scheduler)}")
    if workers is not None:
        raise CharlieError("give workers or a scheduler, not both: a cluster has its own workers")


def usable_cores() -> int:
    """The cores that this process may use, with its affinity and a container's quota."""
    from loky import cpu_count

    return int(cpu_count())


def can_travel(value: object) -> bool:
    """Whether a value can be sent to another process."""
    import cloudpickle

    with suppress(Exception):  # Pickling runs the value's own code, which may raise anything.
        cloudpickle.dumps(value)
        return True
    return False


@contextmanager
def _reporting_deaths() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise WorkersFailed(
            "a worker process was killed, crashed or could not load its task; "
            "one worker runs everything in this process"
        ) from error


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Block Ctrl-C. A child inherits the block, so it cannot be interrupted while it starts."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it would lift the mask.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(prints_aside: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A worker is killed when the work is done, so nothing may wait in a buffer.
    stream = sys.stderr if prints_aside else sys.stdout
    sys.stdout = open(stream.fileno(), "w", 1, errors="backslashreplace", closefd=False)  # noqa: SIM115
