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


class PluginThread:
    """Calls run in order, and a fault is logged under `label` instead of raised.

    The thread lives only while it has work, and is a daemon, because a stuck plugin must not
    keep the house from stopping (an executor's threads would).
    """

    def __init__(self, label: str) -> None:
        self._label = label
        self._calls: deque[tuple[Callable[[], Any], Any, Future[Any]]] = deque()
        self._changed = threading.Condition()
        self._running = False
        self._overdue: Future[Any] | None = None

    async def ask(self, call: Callable[[], T], fallback: T, seconds: float) -> T:
        """What `call` returns, or `fallback` if it raises or takes longer than `seconds`."""
        if self._overdue and not self._overdue.done():
            log.warning("%s is still busy with an earlier call", self._label)
            return fallback
        answer = self._submit(call, fallback)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(answer), seconds)
        except TimeoutError:
            log.warning("%s gave no answer within %g s", self._label, seconds)
            self._overdue = answer
            return fallback

    def tell(self, call: Callable[[], object]) -> None:
        """Run `call` without waiting for it."""
        if len(self._calls) < _MOST_WAITING:
            self._submit(call, None)

    def _submit(self, call: Callable[[], T], fallback: T) -> Future[T]:
        answer: Future[T] = Future()
        with self._changed:
            self._calls.append((call, fallback, answer))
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
                call, result, answer = self._calls.popleft()
            if answer.set_running_or_notify_cancel():
                try:
                    result = call()
                except BaseException as error:
                    traceback = None if isinstance(error, CharlieError) else error
                    log.error("%s: %s", self._label, describe_fault(error), exc_info=traceback)
                answer.set_result(result)
