"""The entrants' tables that are open at this node, and keeping them told of their tournaments."""

import asyncio
from collections.abc import Sequence
from functools import partial
from weakref import WeakSet

from sqlalchemy import Connection

from charlie.house.tables.open_tables import TablePlan
from charlie.house.tournaments.dealer import EntrantDealer
from charlie.house.tournaments.terms import Terms
from charlie.plugin.registry import Registry
from charlie.store import tournaments
from charlie.store.database import Database
from charlie.store.tournaments import Entrant, Tournament


class EntrantTables:
    """Any node may run any entrant's table, because the database holds all that they share."""

    def __init__(self, registry: Registry, database: Database) -> None:
        self._registry = registry
        self._database = database
        self._dealers: WeakSet[EntrantDealer] = WeakSet()
        # Without it, an older state could be told after a newer one.
        self._one_at_a_time = asyncio.Lock()

    async def plan_of(self, table_id: str) -> TablePlan | None:
        """How to open an entrant's table, or `None` if no entrant has this one."""
        if not tournaments.is_entrant_table(table_id):
            return None
        if not (found := await self._database.read(partial(_entry_at, table_id=table_id))):
            return None
        entrant, tournament = found
        terms = Terms.of(tournament, self._registry)
        dealer = partial(EntrantDealer, entrant, terms, tournament.seed, self._follow)
        return TablePlan(terms.table(tournament.id, table_id, bot=entrant.bot), dealer)

    async def refresh(self) -> None:
        """Tell each open table whether it may deal."""
        if dealers := [dealer for dealer in self._dealers if dealer.is_open]:
            await self._tell(dealers)

    async def _follow(self, dealer: EntrantDealer) -> None:
        self._dealers.add(dealer)
        await self._tell([dealer])

    async def _tell(self, dealers: Sequence[EntrantDealer]) -> None:
        async with self._one_at_a_time:
            ids = [dealer.lease.table_id for dealer in dealers]
            states = await self._database.read(partial(tournaments.states_at, table_ids=ids))
            for dealer in dealers:
                dealer.tell_state(states.get(dealer.lease.table_id, "finished"))


def _entry_at(connection: Connection, table_id: str) -> tuple[Entrant, Tournament] | None:
    entrant = tournaments.entrant_at(connection, table_id)
    tournament = entrant and tournaments.by_id(connection, entrant.tournament_id)
    return (entrant, tournament) if entrant and tournament else None
