"""Which tables this node runs: configured ones, their overflow, and private ones in use."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from charlie.core.errors import brief
from charlie.house.background import BackgroundThread
from charlie.house.cluster.membership import RENEW_SECONDS, Elsewhere, Membership
from charlie.house.errors import Refused
from charlie.house.periodic import every
from charlie.house.settings import Config, TableConfig
from charlie.house.tables.dealer import Dealer
from charlie.house.tables.lobby import Lobby
from charlie.house.tables.private_tables import PrivateTables
from charlie.house.tables.seat_claims import SeatClaims
from charlie.house.tables.table import Table
from charlie.house.tables.table_plugins import TablePlugins
from charlie.plugin.registry import Registry
from charlie.protocol.bodies import PrivateTable
from charlie.store import leases
from charlie.store.database import Database
from charlie.store.errors import LeaseLost, StoreUnavailable

log = logging.getLogger(__name__)

_LONGEST_ID = 64


class TablePlan(NamedTuple):
    """A table with a Dealer of its own kind. `dealer` takes the arguments that `Dealer` does."""

    config: TableConfig
    dealer: Callable[..., Dealer]


class OpenTables:
    """The tables that this node runs. It opens and closes their Dealers, each under a lease.

    `find_other` knows the tables that are neither public nor private.
    """

    def __init__(
        self,
        config: Config,
        registry: Registry,
        database: Database,
        background: BackgroundThread,
        membership: Membership,
        seats: SeatClaims,
        find_other: Callable[[str], Awaitable[TablePlan | None]],
    ) -> None:
        self._find_other = find_other
        self._config = config
        self._registry = registry
        self._database = database
        self._background = background
        self._membership = membership
        self._seats = seats
        self._dealers: dict[str, Dealer] = {}
        self._lobby = Lobby(config.tables, self._dealers, database)
        self.private = PrivateTables(config, registry, database, background)
        self._unused: set[str] = set()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closed = False

    async def open(self) -> None:
        for config in self._config.tables:
            # Made even where another node has the table, so that a missing shoe shows now.
            with suppress(Elsewhere):
                await self._start(config, await self._make_plugins(config))
        self._in_background(every(self._config.limits.idle_table_seconds / 2, self.close_unused))
        if self._database.shared:
            await self._lobby.advertise()
            self._in_background(every(RENEW_SECONDS, self._keep_leases))
            self._in_background(every(RENEW_SECONDS, self._lobby.advertise))

    async def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*(self._stop(d, "the house is closing") for d in self.dealers()))

    def dealers(self) -> Collection[Dealer]:
        return list(self._dealers.values())

    async def lobby(self) -> list[dict[str, Any]]:
        return await self._lobby.tables()

    async def dealer(self, table_id: str) -> Dealer:
        """The table's Dealer, set up here if no node has one. Raises `Elsewhere` if another has."""
        dealer = self._dealers.get(table_id)
        if dealer and await self._membership.has_lost(dealer.lease):
            self._lose(dealer)
        self._unused.discard(table_id)
        if dealer := self._dealers.get(table_id):
            return dealer
        if not (len(table_id) <= _LONGEST_ID and table_id.isascii() and table_id.isprintable()):
            raise _no_such_table(table_id)
        async with self._lock(table_id):
            if dealer := self._dealers.get(table_id):
                return dealer
            await self._check_no_other_owner(table_id)
            if config := await self._lobby.config_of(table_id):
                return await self._start(config, await self._make_plugins(config))
            if plan := await self._find_other(table_id):
                return await self._start(
                    plan.config, await self._make_plugins(plan.config), plan.dealer
                )
            if config := await self.private.config_of(table_id):
                with self.private.opening(table_id, None):
                    return await self._start(config, await self._make_plugins(config))
        raise _no_such_table(table_id)

    async def open_private(self, owner_id: str, request: PrivateTable) -> Dealer:
        config = await self.private.new_config(request)
        with self.private.opening(config.id, owner_id):
            plugins = await self._make_plugins(config, strict=True)
            try:
                await self.private.save(config.id, owner_id, request)
            except BaseException:
                plugins.close()
                raise
            return await self._start(config, plugins)

    async def table_with_room(self, like: Dealer) -> str | None:
        """A public table like this one with a free seat, opened if need be."""
        original = self._lobby.original_of(like.table.config.id)
        if original is None:
            return None
        async with self._lock(f"copies of {original.id}"):
            listed = await self._lobby.tables(original)
            for info in listed:
                if info["free_seats"]:
                    return str(info["id"])
            taken = {info["id"] for info in listed} | {table.id for table in self._config.tables}
            copies = (self._lobby.copy_of(original, number) for number in itertools.count(2))
            copy = next(copy for copy in copies if copy.id not in taken)
            async with self._lock(copy.id):
                if copy.id not in self._dealers:
                    with suppress(Elsewhere):
                        await self._start(copy, await self._make_plugins(copy))
            return copy.id

    async def close_unused(self) -> None:
        """Close the private and overflow tables that were unused at the last call too."""
        spare = {table_id for table_id, d in self._dealers.items() if self._is_spare(d)}
        overdue, self._unused = spare & self._unused, spare
        for table_id in overdue:
            async with self._lock(table_id):
                dealer = self._dealers.get(table_id)
                if dealer and table_id in self._unused and self._is_spare(dealer):
                    await self._stop(dealer, "the table is closing")
                    await self._database.write(partial(leases.release, lease=dealer.lease))

    def _is_spare(self, dealer: Dealer) -> bool:
        table = dealer.table
        if table.broadcast or table.people:
            return False
        original = self._lobby.original_of(table.config.id)
        if original is None or original is table.config:
            return original is None
        others = (other.table for other in self._dealers.values() if other is not dealer)
        alike = [other for other in others if self._lobby.original_of(other.config.id) is original]
        return not alike or any(other.free_seats for other in alike)

    async def _keep_leases(self) -> None:
        before = self.dealers()
        if (roll := await self._membership.renew()) is None:
            return
        for dealer in before:
            if dealer.lease not in roll.leases:
                self._lose(dealer)
        for config in self._config.tables:
            held_idle = config.id not in self._dealers and any(
                each.table_id == config.id for each in roll.leases
            )
            if (config.id not in roll.owned or held_idle) and not self._lock(config.id).locked():
                self._in_background(self._take_over(config.id))

    async def _take_over(self, table_id: str) -> None:
        with suppress(Elsewhere, StoreUnavailable):
            await self.dealer(table_id)
            log.warning("this node has taken table %r over", table_id)

    def _lose(self, dealer: Dealer) -> None:
        if self._dealers.get(dealer.lease.table_id) is dealer:
            log.warning("this node has lost the lease of table %r", dealer.lease.table_id)
            self._in_background(self._stop(dealer, "the table has moved"))

    async def _check_no_other_owner(self, table_id: str) -> None:
        owner = await self._database.read(partial(leases.owner_of, table_id=table_id))
        if owner and owner != self._membership.node:
            raise Elsewhere(owner)

    async def _make_plugins(self, config: TableConfig, *, strict: bool = False) -> TablePlugins:
        return await asyncio.to_thread(
            TablePlugins, config, self._registry, self._config.limits, strict=strict
        )

    async def _start(
        self, config: TableConfig, plugins: TablePlugins, kind: Callable[..., Dealer] = Dealer
    ) -> Dealer:
        try:
            node = self._membership.node
            lease = await self._database.write(lambda db: leases.acquire(db, config.id, node))
            if lease is None:
                await self._check_no_other_owner(config.id)
            if lease is None or self._closed:
                raise LeaseLost
        except BaseException:
            plugins.close()
            raise
        table, on_left = Table(config, plugins), partial(self._seats.give_up, lease=lease)
        dealer = kind(
            table, lease, self._database, self._background, self._config.house, on_left, self._lose
        )
        self._dealers[config.id] = dealer
        if work := table.game.slow_set_up():
            self._in_background(self._background.run(work))
        return dealer

    def _stop(self, dealer: Dealer, reason: str) -> Coroutine[Any, Any, None]:
        """Take a table out of use at once. Await the result to wait for its Dealer to finish."""
        del self._dealers[dealer.lease.table_id]
        self.private.closed(dealer.lease.table_id)
        self._seats.forget(dealer)
        return dealer.stop(reason)

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())

    def _in_background(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _no_such_table(table_id: str) -> Refused:
    return Refused("no_such_table", f"there is no table {brief(table_id)}")
