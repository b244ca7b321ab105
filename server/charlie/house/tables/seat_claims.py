"""One seat to an account, across every table and node, so that no bankroll is staked twice."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from charlie.house.errors import Refused
from charlie.store import accounts, leases
from charlie.store.accounts import Account
from charlie.store.database import Database
from charlie.store.errors import StoreUnavailable
from charlie.store.leases import Lease, Node

if TYPE_CHECKING:
    from charlie.house.tables.dealer import Dealer

# A seat that was just left through another node takes a moment to be released.
_CLAIM_PAUSES = (0.05, 0.2, 0)


class SeatClaims:
    """Records which table each account sits at.

    `here` is the truth about this node's seats, and the database about the others'.
    """

    def __init__(self, database: Database, node: Node) -> None:
        self.here: dict[str, Dealer] = {}
        self._database = database
        self._node = node
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._releasing: set[asyncio.Task[None]] = set()

    def lock(self, account_id: str) -> asyncio.Lock:
        return self._locks.setdefault(account_id, asyncio.Lock())

    async def claim(self, account_id: str, lease: Lease) -> Account:
        """Reserve a seat for an account, whose `lock` the caller holds, and give the account.

        From then on no other table can move its balance.
        """

        def claim(connection: Connection) -> Account | str:
            elsewhere = leases.claim_seat(connection, account_id, lease, self._node)
            return elsewhere or accounts.by_id(connection, account_id)

        for pause in _CLAIM_PAUSES:
            found = await self._database.write(claim)
            if isinstance(found, Account):
                return found
            await asyncio.sleep(pause)
        raise Refused("already_seated", "you already have a seat at another table", str(found))

    async def elsewhere(self, account_id: str) -> str | None:
        """The id of another node's table at which the account sits."""
        seat = await self._database.read(partial(leases.seat_of, account_id=account_id))
        return seat[0].table_id if seat and seat[1] != self._node.id else None

    def give_up(self, account_id: str, lease: Lease) -> None:
        self.here.pop(account_id, None)
        releasing = asyncio.create_task(self._release(account_id, lease))
        self._releasing.add(releasing)
        releasing.add_done_callback(self._releasing.discard)

    def forget(self, dealer: "Dealer") -> None:
        """Drop the seats of a table that has stopped. Its stored claims lapse with its lease."""
        for account_id in dealer.table.people:
            if self.here.get(account_id) is dealer:
                del self.here[account_id]

    async def _release(self, account_id: str, lease: Lease) -> None:
        while True:
            async with self.lock(account_id):
                with suppress(StoreUnavailable):
                    if account_id not in self.here:
                        await self._database.write(
                            lambda db: leases.release_seat(db, account_id, lease)
                        )
                    return
            await asyncio.sleep(1)
