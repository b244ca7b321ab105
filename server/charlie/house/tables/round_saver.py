"""Getting a table's results into the ledger, however long that takes."""

import time
from dataclasses import replace

from charlie.core.events import Paused, Resumed
from charlie.house import metrics
from charlie.house.tables.inbox import Inbox
from charlie.house.tables.table import Table
from charlie.store import ledger
from charlie.store.database import Database
from charlie.store.errors import LeaseLost, StoreUnavailable

_SLOW_SECONDS = 2.0
_RETRY_SECONDS = 0.5


class RoundSaver:
    """Saves a table's rounds, and pauses the table while it cannot.

    Runs on the Dealer's task. While `saving`, nobody knows yet whether the round counts.
    """

    def __init__(self, table: Table, inbox: Inbox, database: Database) -> None:
        self.saving = False
        self._table = table
        self._inbox = inbox
        self._database = database

    async def save(self, settlement: ledger.Settlement) -> None:
        """Pause the table until the round is saved. Raises `LeaseLost` if it never can be."""
        self.saving, started = True, time.monotonic()
        try:
            while (saved := await self._attempt(settlement)) is None:
                await self._inbox.serve_until(lambda: False, time.monotonic() + _RETRY_SECONDS)
                settlement = replace(settlement, may_be_saved=True)
        except Exception:
            self._finish()
            raise
        self._finish()
        if not saved:
            raise LeaseLost
        metrics.COMMIT_SECONDS.observe(time.monotonic() - started)

    async def _attempt(self, settlement: ledger.Settlement) -> bool | None:
        done = self._database.submit(ledger.settle_all, settlement)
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
