"""Private tables: their settings, which come from the network, and how many may be open."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from charlie.core.contract import BaseGame
from charlie.core.errors import BadConfig, CharlieError
from charlie.house.background import BackgroundThread
from charlie.house.errors import Refused
from charlie.house.game_menus import strangers_bot
from charlie.house.settings import Config, TableConfig
from charlie.plugin.registry import Registry
from charlie.protocol.bodies import PrivateTable
from charlie.store import tables
from charlie.store.database import Database
from charlie.store.schema import DAY_MS, now

_AT_A_TIME = 500
_MOST_LISTED = 100


class PrivateTables:
    """Checks, stores and counts private tables. Storing them lets a link outlive its Dealer."""

    def __init__(
        self, config: Config, registry: Registry, database: Database, background: BackgroundThread
    ) -> None:
        self._allowed = config.private_tables
        self._registry = registry
        self._background = background
        self._limits = config.limits
        self._life_ms = round(config.house.private_table_days * DAY_MS)
        self._database = database
        # The open tables, and who opened each; `None` for one set up again by its link.
        self._owners: dict[str, str | None] = {}

    def check(self, request: PrivateTable, table_id: str = "") -> TableConfig:
        """The table that is asked for. Raises unless it is allowed, as far as is quick to tell."""
        game = self._game_of(request)
        config = TableConfig(
            id=table_id,
            name=request.name,
            game=game,
            bots=tuple(strangers_bot(bot, game) for bot in request.bots),
            advisor=strangers_bot(request.advisor, game) if request.advisor else None,
            bet_seconds=request.bet_seconds,
            turn_seconds=request.turn_seconds,
            pace=request.pace,
            private=True,
        )
        if objection := self._allowed.objection(config.game):
            raise BadConfig(objection)
        return config

    async def new_config(self, request: PrivateTable) -> TableConfig:
        return await self._fully_checked(request, tables.new_table_id())

    async def save(self, table_id: str, owner_id: str, request: PrivateTable) -> None:
        settings = request.model_dump_json()
        await self._database.write(lambda db: tables.add(db, table_id, owner_id, settings))

    async def config_of(self, table_id: str) -> TableConfig | None:
        """A stored table's settings, or `None` if there is no such table.

        Asking for a table counts as using it. One past a limit is kept, but does not open.
        """
        settings = await self._database.read(partial(tables.settings_of, table_id=table_id))
        if not (settings and await self._mark_used([table_id])):
            return None
        try:
            return await self._fully_checked(PrivateTable.from_stored(settings), table_id)
        except CharlieError as objection:
            # On this code, every client stops trying to connect.
            closed = f"this table is closed: {_in_words(str(objection))}"
            raise Refused("no_such_table", closed) from None

    async def owned_by(self, owner_id: str) -> list[dict[str, Any]]:
        """The listings of an owner's tables.

        Listing tables neither opens them nor counts as using them.
        """
        stored = await self._database.read(lambda db: tables.owned_by(db, owner_id, _MOST_LISTED))
        # A game may read the disk to tell whether a table is allowed.
        listings = await asyncio.to_thread(lambda: [self._listing(*s) for s in stored.items()])
        return list(filter(None, listings))

    async def purge(self) -> None:
        """Delete the tables that have long been unused. This node's open ones count as used."""
        since = now() - self._life_ms
        open_here = list(self._owners)
        for start in range(0, len(open_here), _AT_A_TIME):
            await self._mark_used(open_here[start : start + _AT_A_TIME])
        unused = partial(tables.unused_since, since=since, most=_AT_A_TIME)
        while ids := await self._database.read(unused):
            await self._database.write(partial(tables.delete_if_unused, table_ids=ids, since=since))

    @contextmanager
    def opening(self, table_id: str, owner_id: str | None) -> Iterator[None]:
        """Count a table as open, unless the block fails."""
        most = self._limits.private_tables_per_player
        if owner_id and sum(owner == owner_id for owner in self._owners.values()) >= most:
            raise Refused(
                "too_many_tables", f"you have {most} private tables open; use one of them"
            )
        if len(self._owners) >= self._limits.private_tables:
            raise Refused("too_many_tables", "the house has no room for another private table now")
        self._owners[table_id] = owner_id
        try:
            yield
        except BaseException:
            self.closed(table_id)
            raise

    def closed(self, table_id: str) -> None:
        self._owners.pop(table_id, None)

    def _game_of(self, request: PrivateTable) -> BaseGame:
        return self._registry.game(request.game).configure(request.game, request.settings, None)

    async def _fully_checked(self, request: PrivateTable, table_id: str) -> TableConfig:
        config = self.check(request, table_id)
        limits = self._allowed.by_game.get(request.game)
        slow_check = limits.slow_objection(config.game) if limits else None
        if slow_check and (objection := await self._background.run(slow_check)):
            raise BadConfig(objection)
        return config

    def _listing(self, table_id: str, settings: str) -> dict[str, Any] | None:
        """A table in its owner's list, unless its game can no longer be set up."""
        request = PrivateTable.from_stored(settings)
        try:
            game = self._game_of(request)
        except CharlieError:
            return None
        objection = self._allowed.objection(game)
        return {
            "id": table_id,
            "name": request.name,
            "game": request.game,
            "min_bet": game.limits.min_bet,
            "max_bet": game.limits.max_bet,
            "closed": _in_words(objection) if objection else None,
            **game.describe(),
        }

    async def _mark_used(self, table_ids: list[str]) -> int:
        return await self._database.write(partial(tables.mark_used, table_ids=table_ids))


def _in_words(objection: str) -> str:
    """An objection without its key's underscores, for a visitor who never saw the key."""
    key, _, rest = objection.partition(" ")
    return f"{key.replace('_', ' ')} {rest}"
