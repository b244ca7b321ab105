"""The interface of an executor, and the part that all pools of workers share."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Self, TypeVar

from charlie.core.errors import CharlieError

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 3


class WorkersFailed(CharlieError):
    """The workers cannot be reached, or ended before their work did."""

    code = "workers_failed"


class Executor(ABC):
    """Runs a function over tasks. Leaving its `with` block cancels whatever is unfinished."""

    workers = 1

    @abstractmethod
    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Each task's result, in order; a task's error is raised in its place.

        Only a few tasks for each worker are taken ahead, so `tasks` may be endless. Away from this
        process, `work`, the tasks and the results must be picklable.
        """

    @abstractmethod
    def close(self) -> None:
        """Cancel the unfinished tasks, and let the workers go."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Pooled(Executor):
    """Keeps a window of futures running, from the moment that `map` is called."""

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        waiting = iter(tasks)
        running: deque[Any] = deque()

        def fill() -> None:
            room = max(_TASKS_PER_WORKER * self.workers - len(running), 0)
            running.extend([self._submit(work, task) for task in islice(waiting, room)])

        def results() -> Iterator[Result]:
            try:
                while running:
                    result = self._result(running[0])
                    running.popleft()
                    fill()
                    yield result
            finally:
                self._cancel(running)

        fill()
        return results()

    @abstractmethod
    def _submit(self, work: Callable[[Task], Result], task: Task) -> Any: ...

    def _result(self, future: Any) -> Any:
        return future.result()

    def _cancel(self, futures: Iterable[Any]) -> None:
        for future in futures:
            future.cancel()
