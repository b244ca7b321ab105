"""Which tables are open: the configured ones, their overflow, and private ones in use."""

import asyncio
import itertools
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from charlie.game.errors import brief
from charlie.house.analyst import Analyst
from charlie.house.dealer import Dealer
from charlie.house.equipment import Equipment, Outfitter
from charlie.house.errors import Refused
from charlie.house.private_tables import private_config
from charlie.house.settings import Config, TableConfig
from charlie.house.table import Table
from charlie.protocol.bodies import NewTable
from charlie.protocol.messages import TableInfo
from charlie.store import tables
from charlie.store.database import Database

_SWEEP_SECONDS = 60


class Floor:
    """Opens and closes Dealers."""

    def __init__(
        self,
        config: Config,
        outfitter: Outfitter,
        database: Database,
        analyst: Analyst,
        on_left: Callable[[str], None],
    ) -> None:
        self._config = config
        self._outfitter = outfitter
        self._database = database
        self._analyst = analyst
        self._on_left = on_left
        self._solving: set[asyncio.Task[None]] = set()
        self._dealers: dict[str, Dealer] = {}
        # Each public table's id to the configured table that it is, or is a copy of.
        self._originals = {table.id: table for table in config.tables}
        self._unused: set[str] = set()
        self._opening = asyncio.Lock()
        self._sweeper: asyncio.Task[None] | None = None

    async def open(self) -> None:
        for config in self._config.tables:
            self._start(config, await self._equip(config))
        self._sweeper = asyncio.create_task(self._sweep())

    async def close(self) -> None:
        if self._sweeper:
            self._sweeper.cancel()
        await asyncio.gather(*(dealer.stop() for dealer in self._dealers.values()))

    def lobby(self) -> list[TableInfo]:
        return [d.table.info() for table in self._config.tables for d in self._tables_like(table)]

    async def dealer(self, table_id: str) -> Dealer:
        """The table's Dealer. A private table that was put away is set up again."""
        self._unused.discard(table_id)
        if table_id not in self._dealers and table_id.isascii() and table_id.isprintable():
            settings = await self._database.read(partial(tables.settings_of, table_id=table_id))
            if settings:
                config = private_config(table_id, NewTable.model_validate_json(settings))
                equipment = await self._equip(config)
                if table_id in self._dealers:
                    equipment.close()
                else:
                    self._start(config, equipment)
        if table_id not in self._dealers:
            raise Refused("no_such_table", f"there is no table {brief(table_id)}")
        return self._dealers[table_id]

    async def open_private(self, owner_id: str, request: NewTable) -> Dealer:
        config = private_config(tables.new_table_id(), request)
        equipment = await self._equip(config, strict=True)
        settings = request.model_dump_json()
        await self._database.write(lambda db: tables.add(db, config.id, owner_id, settings))
        return self._start(config, equipment)

    async def table_with_room(self, like: Dealer) -> str | None:
        """A public table like this one with a free seat, opened if need be."""
        original = self._originals.get(like.table.config.id)
        if original is None:
            return None
        async with self._opening:
            for dealer in self._tables_like(original):
                if dealer.table.free_seats:
                    return dealer.table.config.id
            number = next(
                n for n in itertools.count(2) if f"{original.id}-{n}" not in self._dealers
            )
            copy = replace(original, id=f"{original.id}-{number}", name=f"{original.name} {number}")
            self._start(copy, await self._equip(copy))
            self._originals[copy.id] = original
            return copy.id

    async def close_unused(self) -> None:
        """Close the private and overflow tables that were unused at the last call too."""
        unused = {table_id for table_id, d in self._dealers.items() if self._is_spare(d)}
        closing = []
        for table_id in unused & self._unused:
            if self._is_spare(self._dealers[table_id]):
                self._originals.pop(table_id, None)
                closing.append(self._dealers.pop(table_id))
        self._unused = unused
        await asyncio.gather(*(dealer.stop() for dealer in closing))

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            await self.close_unused()

    def _is_spare(self, dealer: Dealer) -> bool:
        table = dealer.table
        if table.audience or table.people:
            return False
        original = self._originals.get(table.config.id)
        if original is None:
            return True
        others = (other for other in self._tables_like(original) if other is not dealer)
        return original is not table.config and any(other.table.free_seats for other in others)

    def _tables_like(self, original: TableConfig) -> list[Dealer]:
        return [self._dealers[i] for i, like in self._originals.items() if like is original]

    async def _equip(self, config: TableConfig, *, strict: bool = False) -> Equipment:
        return await asyncio.to_thread(self._outfitter.equip, config, strict=strict)

    def _start(self, config: TableConfig, equipment: Equipment) -> Dealer:
        table = Table(config, equipment)
        dealer = Dealer(table, self._database, self._analyst, self._config.house, self._on_left)
        self._dealers[config.id] = dealer
        if table.edge is None:
            solving = asyncio.create_task(self._solve_edge(table))
            self._solving.add(solving)
            solving.add_done_callback(self._solving.discard)
        return dealer

    async def _solve_edge(self, table: Table) -> None:
        table.edge = (await self._analyst.game(table.config.rules)).edge
