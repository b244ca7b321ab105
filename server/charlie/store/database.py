"""The database from the event loop: reads on a pool of threads, writes on one thread."""

import asyncio
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, exc, text

from charlie.store.engine import cause_of, open_engine
from charlie.store.errors import StoreUnavailable
from charlie.store.location import database_url

log = logging.getLogger(__name__)

T = TypeVar("T")
Item = TypeVar("Item")

_OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)
_PATIENCE_SECONDS = 10
_CHECK_SECONDS = 2
# In a busy house, waiting between commits makes them fewer, and far cheaper a round.
_GATHERING_SECONDS = (0.015, 0.025)
_GATHERING_SECONDS_A_WRITE = 0.001
_UNAVAILABLE = "the database is unavailable; try again shortly"


class _Write(NamedTuple):
    change_all: Callable[[Connection, list[Any]], Sequence[Any]]
    item: Any
    done: asyncio.Future[Any]


class Database:
    """Runs functions of a connection, each as if in a transaction of its own."""

    def __init__(self, location: str | None) -> None:
        self.url = database_url(location)
        self.engine = open_engine(self.url)
        self.shared = self.engine.dialect.name != "sqlite"
        self.writing = self.engine.execution_options(writing=True)
        self._failing = False
        self._writes: SimpleQueue[_Write | None] = SimpleQueue()
        self._writer = threading.Thread(target=self._write_groups, name="ledger", daemon=True)
        self._writer.start()

    async def read(self, query: Callable[[Connection], T]) -> T:
        return await _patiently(asyncio.ensure_future(asyncio.to_thread(self._read, query)))

    async def write(self, change: Callable[[Connection], T]) -> T:
        """Returns once the change is durable. `change` may run twice, with a rollback between."""
        result: T = await _patiently(self.submit(_one_by_one, change))
        return result

    def submit(
        self, change_all: Callable[[Connection, list[Item]], Sequence[T]], item: Item
    ) -> asyncio.Future[T]:
        """Queue a write that `change_all` can make together with the others like it."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._writes.put(_Write(change_all, item, done))
        return done

    async def check(self) -> None:
        """Raise `StoreUnavailable` unless reads work, and writes too if the last one failed."""
        probe = self.write if self._failing else self.read
        sql = "UPDATE nodes SET expires_at = expires_at + 1" if self._failing else "SELECT 1"
        checking = asyncio.ensure_future(
            probe(lambda connection: connection.execute(text(sql)).close())
        )
        await _patiently(checking, _CHECK_SECONDS)

    def close(self) -> None:
        """Finish the waiting writes, unless the database hangs, and disconnect."""
        self._writes.put(None)
        self._writer.join(_CHECK_SECONDS)
        self.engine.dispose()

    def _read(self, query: Callable[[Connection], T]) -> T:
        try:
            with self.engine.connect() as connection:
                return query(connection)
        except _OUTAGES as error:
            raise _unavailable(error) from None

    def _write_groups(self) -> None:
        # A commit costs a disk sync, so everything that is waiting shares one.
        while True:
            waiting = [self._writes.get()]
            while not self._writes.empty():
                waiting.append(self._writes.get())
            if group := [write for write in waiting if write and not write.done.cancelled()]:
                _deliver(group, self._commit(group))
            if None in waiting:
                return
            if len(waiting) > 1 or not self._writes.empty():
                least, most = _GATHERING_SECONDS
                time.sleep(min(max(len(waiting) * _GATHERING_SECONDS_A_WRITE, least), most))

    def _commit(self, group: list[_Write]) -> list[Any]:
        """Each write's result, or its exception."""
        results: list[Any] = []
        try:
            with self.writing.begin() as connection:
                for change_all, writes in groupby(group, lambda write: write.change_all):
                    results += change_all(connection, [write.item for write in writes])
        except _OUTAGES as error:
            self._failing = True
            return [_unavailable(error)] * len(group)
        except Exception as error:
            return [error] if len(group) == 1 else [self._commit([each])[0] for each in group]
        self._failing = False
        return results


def _one_by_one(connection: Connection, changes: list[Callable[[Connection], Any]]) -> list[Any]:
    return [change(connection) for change in changes]


def _deliver(group: list[_Write], results: list[Any]) -> None:
    by_loop = defaultdict(list)
    for write, result in zip(group, results, strict=True):
        by_loop[write.done.get_loop()].append((write.done, result))
    for loop, outcomes in by_loop.items():
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(_resolve, outcomes)


def _resolve(outcomes: list[tuple[asyncio.Future[Any], Any]]) -> None:
    for done, result in outcomes:
        if not done.cancelled():
            (done.set_exception if isinstance(result, Exception) else done.set_result)(result)


async def _patiently(work: asyncio.Future[T], seconds: float = _PATIENCE_SECONDS) -> T:
    try:
        return await asyncio.wait_for(work, seconds)
    except TimeoutError:
        raise StoreUnavailable(_UNAVAILABLE) from None


def _unavailable(error: Exception) -> StoreUnavailable:
    log.error("the database failed: %s", cause_of(error))
    return StoreUnavailable(_UNAVAILABLE)
