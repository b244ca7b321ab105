"""Runs one plugin's synchronous code away from the event loop."""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from charlie.core.errors import CharlieError
from charlie.plugin.errors import describe_fault

log = logging.getLogger(__name__)

T = TypeVar("T")
_IDLE_SECONDS = 2
_MOST_WAITING = 1000


class CallThread:
    """Runs calls in order. `ask` and `tell` log a fault under `label`, and `call` raises it.

    The thread lives only while it has work. It is a daemon, because a stuck plugin must not keep
    the program from ending, as an executor's threads would.
    """

    def __init__(self, label: str) -> None:
        self._label = label
        self._calls: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._changed = threading.Condition()
        self._running = False
        self._overdue: Future[Any] | None = None

    async def call(self, function: Callable[[], T]) -> T:
        """What `function` returns or raises, however long that takes."""
        return await asyncio.wrap_future(self._submit(function))

    async def ask(self, function: Callable[[], T], seconds: float) -> T | None:
        """What `function` returns, or `None` if it raises or takes longer than `seconds`."""
        if self._overdue and not self._overdue.done():
            log.warning("%s is still busy with an earlier call", self._label)
            return None
        answer = self._submit(lambda: self._logging_faults(function))
        try:
            return await asyncio.wait_for(asyncio.wrap_future(answer), seconds)
        except TimeoutError:
            log.warning("%s gave no answer within %g s", self._label, seconds)
            self._overdue = answer
            return None

    def tell(self, function: Callable[[], object]) -> None:
        """Run `function` without waiting for it."""
        if len(self._calls) < _MOST_WAITING:
            self._submit(lambda: self._logging_faults(function))

    def _logging_faults(self, function: Callable[[], T]) -> T | None:
        try:
            return function()
        except BaseException as error:
            traceback = None if isinstance(error, CharlieError) else error
            log.error("%s: %s", self._label, describe_fault(error), exc_info=traceback)
            return None

    def _submit(self, function: Callable[[], T]) -> Future[T]:
        answer: Future[T] = Future()
        with self._changed:
            self._calls.append((function, answer))
            self._changed.notify()
            if not self._running:
                self._running = True
                threading.Thread(target=self._work, name=self._label, daemon=True).start()
        return answer

    def _work(self) -> None:
        while True:
            with self._changed:
                if not self._changed.wait_for(lambda: self._calls, _IDLE_SECONDS):
                    self._running = False
                    return
                function, answer = self._calls.popleft()
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(function())
                except BaseException as error:
                    answer.set_exception(error)
