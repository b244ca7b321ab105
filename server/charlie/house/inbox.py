"""A Dealer's inbox. Its jobs run one at a time, on the Dealer's task, whenever it waits."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


class Inbox:
    """Jobs are plain functions, so a table's state never changes in the middle of one."""

    def __init__(self) -> None:
        self._jobs: deque[Callable[[], object]] = deque()
        self._waiter: asyncio.Future[None] | None = None

    def __len__(self) -> int:
        return len(self._jobs)

    def post(self, job: Callable[[], object]) -> None:
        self._jobs.append(job)
        self._wake()

    async def call(self, job: Callable[[], T]) -> T:
        """Post a job from another task, and wait for what it returns or raises."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()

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
            wait = None if deadline is None else deadline - time.monotonic()
            if wait is not None and wait <= 0:
                return
            if not self._jobs:
                await self._sleep(wait)
                continue
            try:
                self._jobs.popleft()()
            except Exception:
                log.exception("a job in a dealer's inbox failed")

    async def serve_during(self, work: Awaitable[T]) -> T:
        """Run jobs while waiting for slow work, such as a commit."""
        task = asyncio.ensure_future(work)
        task.add_done_callback(lambda _: self._wake())
        try:
            await self.serve_until(task.done)
            return task.result()
        finally:
            task.cancel()

    async def _sleep(self, seconds: float | None) -> None:
        loop = asyncio.get_running_loop()
        self._waiter = loop.create_future()
        timer = None if seconds is None else loop.call_later(seconds, self._wake)
        try:
            await self._waiter
        finally:
            if timer:
                timer.cancel()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
