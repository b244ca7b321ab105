"""Sending every client's outbox, on as few tasks as will do."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable


class Sender:
    """Runs sends in order on one task, and starts another only if a slow client holds that one up.

    A task for each socket would be woken for every frame, which costs more than sending it.
    """

    def __init__(self) -> None:
        self._due: deque[Callable[[], Awaitable[None]]] = deque()
        self._tasks: set[asyncio.Task[None]] = set()
        self._watching = False

    def add(self, send: Callable[[], Awaitable[None]]) -> None:
        self._due.append(send)
        if not self._watching:
            self._start_if_due()

    def _start_if_due(self) -> None:
        self._watching = bool(self._due)
        if self._watching:
            task = asyncio.create_task(self._send_all())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
            # This runs after the task's first step, which empties the queue unless it must wait.
            task.get_loop().call_soon(self._start_if_due)

    async def _send_all(self) -> None:
        while self._due:
            await self._due.popleft()()
