"""This node among the others that share its database."""

import asyncio
import logging
import math
import secrets
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from charlie.store import leases
from charlie.store.database import Database
from charlie.store.engine import cause_of
from charlie.store.errors import StoreUnavailable
from charlie.store.leases import Lease, Node, Roll

log = logging.getLogger(__name__)

RENEW_SECONDS = 1


class Elsewhere(Exception):
    """Raised when another node owns the table that a request is about."""

    def __init__(self, owner: Node) -> None:
        super().__init__(owner.address)
        self.owner = owner


class Membership:
    """Keeps this node's leases alive, and notices when another's end."""

    def __init__(self, database: Database, address: str) -> None:
        self.node = Node(secrets.token_hex(8), address)
        self._database = database
        self._gone: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        # Renewing must not queue behind the ledger's writes, which a frozen node can block.
        self._thread = ThreadPoolExecutor(1, "leases")
        self._left = False
        self._safe_until = -math.inf if database.shared else math.inf

    async def join(self) -> None:
        await self._database.write(partial(leases.join, node=self.node))

    async def leave(self) -> None:
        """Give every table up at once, instead of when the leases expire."""
        if self._left:
            return
        self._left = True
        self._thread.shutdown(wait=False)
        with suppress(StoreUnavailable, TimeoutError):
            await asyncio.wait_for(self._database.write(partial(leases.leave, node=self.node)), 1)

    async def renew(self) -> Roll | None:
        """Extend this node's leases, and give who holds which.

        `None` if the database cannot be reached.
        """
        watched, asked_at = set(self._gone), time.monotonic()
        try:
            roll = await asyncio.get_running_loop().run_in_executor(self._thread, self._renew)
        except SQLAlchemyError as error:
            log.error("the leases could not be renewed: %s", cause_of(error))
            return None
        self._safe_until = asked_at + leases.LEASE_SECONDS
        for node_id in watched - roll.nodes:
            self._gone.pop(node_id).set()
        return roll

    async def has_lost(self, lease: Lease) -> bool:
        """Whether this node has lost a lease.

        Asks the database only if the leases may have run out, as after a freeze.
        """
        if time.monotonic() > self._safe_until:
            with suppress(StoreUnavailable):
                return not await self._database.read(partial(leases.still_held, held=[lease]))
        return False

    async def wait_until_gone(self, node: Node) -> None:
        await self._gone[node.id].wait()

    def _renew(self) -> Roll:
        with self._database.writing.begin() as connection:
            return leases.renew(connection, self.node)
