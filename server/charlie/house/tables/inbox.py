"""A Dealer's inbox. Its jobs run one at a time, on the Dealer's task, whenever it waits."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


class Inbox:
    """A queue of jobs for one Dealer.

    Jobs are plain functions, so a table's state never changes in the middle of one.
    """

    def __init__(self) -> None:
        self._jobs: deque[Callable[[], object]] = deque()
        self._loop = asyncio.get_running_loop()
        self._closed = False
        self._waiter: asyncio.Future[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = math.inf

    def __len__(self) -> int:
        return len(self._jobs)

    def post(self, job: Callable[[], object]) -> None:
        self._jobs.append(job)
        self._wake()
        if self._closed:
            self._loop.call_soon(self.close)

    def close(self) -> None:
        """Stop queueing once the Dealer has gone: jobs now run at once, so that nobody hangs."""
        self._closed = True
        while self._jobs:
            self._run_next()

    async def call(self, job: Callable[[], T]) -> T:
        """Post a job from another task, and wait for what it returns or raises."""
        result: asyncio.Future[T] = self._loop.create_future()

        def run() -> None:
            if not result.cancelled():
                try:
                    result.set_result(job())
                except Exception as error:
                    result.set_exception(error)

        self.post(run)
        return await result

    async def serve_until(self, done: Callable[[], object], deadline: float | None = None) -> None:
        """Run jobs until `done()` is true, or `time.monotonic()` reaches `deadline`."""
        while not done():
            if deadline is not None and deadline <= time.monotonic():
                return
            if self._jobs:
                self._run_next()
                continue
            if deadline is not None and deadline < self._alarm_at:
                self._set_alarm(deadline)
            self._waiter = self._loop.create_future()
            await self._waiter

    def _run_next(self) -> None:
        try:
            self._jobs.popleft()()
        except Exception:
            log.exception("a job in a dealer's inbox failed")

    def serve_until_done(
        self, work: asyncio.Future[T], deadline: float | None = None
    ) -> Awaitable[None]:
        work.add_done_callback(self._wake)
        return self.serve_until(work.done, deadline)

    async def serve_during(self, work: Awaitable[T]) -> T:
        """Run jobs while waiting for slow work, such as a commit."""
        task = asyncio.ensure_future(work)
        try:
            await self.serve_until_done(task)
            return task.result()
        finally:
            task.cancel()

    def _set_alarm(self, deadline: float) -> None:
        # An alarm outlives its wait: waking early now and then is cheaper than a timer a turn.
        if self._alarm:
            self._alarm.cancel()
        self._alarm_at = deadline
        self._alarm = self._loop.call_later(deadline - time.monotonic(), self._ring)

    def _ring(self) -> None:
        self._alarm, self._alarm_at = None, math.inf
        self._wake()

    def _wake(self, _cause: object = None) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
