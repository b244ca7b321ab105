"""The database from the event loop: reads on a pool of threads, writes on one thread."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from charlie.store.engine import cause_of, database_url, open_engine
from charlie.store.errors import StoreUnavailable

log = logging.getLogger(__name__)

T = TypeVar("T")
_Write = tuple[Callable[[Connection], Any], Future[Any]]


class Database:
    """Runs functions of a connection, each as if in a transaction of its own."""

    def __init__(self, location: str | None) -> None:
        self.url = database_url(location)
        self.engine = open_engine(self.url)
        self._writing = self.engine.execution_options(writing=True)
        self._writes: SimpleQueue[_Write | None] = SimpleQueue()
        self._writer = threading.Thread(target=self._write_groups, name="ledger", daemon=True)
        self._writer.start()

    async def read(self, query: Callable[[Connection], T]) -> T:
        return await asyncio.to_thread(self._read, query)

    async def write(self, change: Callable[[Connection], T]) -> T:
        """Returns once the change is durable. `change` may run twice, with a rollback between."""
        done: Future[T] = Future()
        self._writes.put((change, done))
        return await asyncio.wrap_future(done)

    def close(self) -> None:
        """Finish the waiting writes, and disconnect."""
        self._writes.put(None)
        self._writer.join()
        self.engine.dispose()

    def _read(self, query: Callable[[Connection], T]) -> T:
        try:
            with self.engine.connect() as connection:
                return query(connection)
        except OperationalError as error:
            raise _unavailable(error) from None

    def _write_groups(self) -> None:
        # A commit costs a disk sync, so everything that is waiting shares one.
        while True:
            waiting = [self._writes.get()]
            while not self._writes.empty():
                waiting.append(self._writes.get())
            if group := [w for w in waiting if w and w[1].set_running_or_notify_cancel()]:
                self._commit(group)
            if None in waiting:
                return

    def _commit(self, group: list[_Write]) -> None:
        try:
            with self._writing.begin() as connection:
                results = [change(connection) for change, _ in group]
        except OperationalError as error:
            failure = _unavailable(error)
            for _, done in group:
                done.set_exception(failure)
        except Exception as error:
            if len(group) == 1:
                group[0][1].set_exception(error)
            else:
                for write in group:
                    self._commit([write])
        else:
            for (_, done), result in zip(group, results, strict=True):
                done.set_result(result)


def _unavailable(error: OperationalError) -> StoreUnavailable:
    log.error("the database failed: %s", cause_of(error))
    return StoreUnavailable("the database is unavailable; try again shortly")
