"""The executor that runs on a Dask cluster."""

import pickle
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

import cloudpickle

from charlie.core.errors import CharlieError, brief
from charlie.headless.executor_base import Pooled, Result, Task, WorkersFailed
from charlie.plugin.errors import describe_fault

CONNECT_SECONDS = 4
NO_WORKERS_SECONDS = 30
_POLL_SECONDS = 1


class Cluster(Pooled):
    """A Dask cluster's workers. They may join at any time, and a lost one's tasks run again."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise CharlieError(
                "a scheduler needs Dask, from the extra `cluster`. "
                'Install it from the checkout with: pip install ".[cluster]"'
            ) from None
        self._dask: Any = distributed
        self._name = f"the Dask scheduler at {brief(address)}"
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # A bad address fails in many ways, by its scheme.
            raise WorkersFailed(f"cannot reach {self._name}: {error}") from error
        self._counted = self._staffed = time.monotonic()
        self._count_workers()

    def _submit(self, work: Callable[[Task], Result], task: Task) -> Any:
        # As bytes, Dask neither searches the task for futures nor loads it on the scheduler.
        parcel = cloudpickle.dumps((work, task))
        with self._reporting_losses():
            return self._client.submit(_run_parcel, parcel, pure=False)

    def _result(self, future: Any) -> Any:
        while True:
            if time.monotonic() - self._counted >= _POLL_SECONDS:
                self._count_workers()
            with self._reporting_losses():
                try:
                    result, error = future.result(timeout=_POLL_SECONDS)
                except TimeoutError:
                    continue
            if error is not None:
                raise error
            return result

    def _cancel(self, futures: Iterable[Any]) -> None:
        for future in futures:
            future.release()

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)

    def _count_workers(self) -> None:
        with self._reporting_losses():
            threads = sum(self._client.nthreads().values())
        self.workers = max(threads, 1)
        self._counted = time.monotonic()
        if threads:
            self._staffed = self._counted
        elif self._counted - self._staffed > NO_WORKERS_SECONDS:
            raise WorkersFailed(f"{self._name} has had no workers for {NO_WORKERS_SECONDS} s")

    @contextmanager
    def _reporting_losses(self) -> Iterator[None]:
        try:
            yield
        except self._dask.KilledWorker as error:
            raise WorkersFailed(f"one task ended several workers of {self._name}") from error
        except (Exception, CancelledError) as error:
            raise WorkersFailed(f"{self._name} failed: {describe_fault(error)}") from error


def _run_parcel(parcel: bytes) -> tuple[Any, Exception | None]:
    """The result or the error, so that a task's own faults are never taken for the cluster's."""
    try:
        work, task = pickle.loads(parcel)
    except Exception as error:
        return None, WorkersFailed(
            f"a worker cannot load its task ({describe_fault(error)}); "
            "install the same Charlie and plugins on every worker"
        )
    try:
        return work(task), None
    except Exception as error:
        return None, error
