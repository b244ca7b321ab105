"""Getting a table's results into the database, however long that takes."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from charlie.core.events import Paused, Resumed
from charlie.house import metrics
from charlie.house.tables.inbox import Inbox
from charlie.house.tables.table import Table
from charlie.store.errors import StoreUnavailable

T = TypeVar("T")

_SLOW_SECONDS = 2.0
_RETRY_SECONDS = 0.5


class RoundSaver:
    """Saves a table's rounds, and pauses the table while it cannot.

    Runs on the Dealer's task. While `saving`, nobody knows yet whether the round counts.
    """

    def __init__(self, table: Table, inbox: Inbox) -> None:
        self.saving = False
        self._table = table
        self._inbox = inbox

    async def save(self, submit: Callable[[bool], asyncio.Future[T]]) -> T:
        """The database's answer to `submit`, which is told whether it is trying again."""
        self.saving, started, again = True, time.monotonic(), False
        try:
            while (saved := await self._attempt(submit(again))) is None:
                await self._inbox.serve_until(lambda: False, time.monotonic() + _RETRY_SECONDS)
                again = True
        except Exception:
            self._finish()
            raise
        self._finish()
        metrics.COMMIT_SECONDS.observe(time.monotonic() - started)
        return saved

    async def _attempt(self, done: asyncio.Future[T]) -> T | None:
        await self._inbox.serve_until_done(done, time.monotonic() + _SLOW_SECONDS)
        if not done.done():
            self._pause()
            await self._inbox.serve_until_done(done)
        try:
            return done.result()
        except StoreUnavailable:
            self._pause()
            return None

    def _pause(self) -> None:
        if not self._table.view.paused:
            self._table.publish([Paused("the house cannot save this round yet")])

    def _finish(self) -> None:
        self.saving = False
        if self._table.view.paused:
            self._table.publish([Resumed()])
