"""Private tables: their settings, which come from the network, and how many may be open."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from charlie.blackjack.solver.cache import known_game
from charlie.house.background import BackgroundThread
from charlie.house.errors import BadConfig, Refused
from charlie.house.settings import Config, TableConfig
from charlie.plugin.specs import Spec
from charlie.protocol.bodies import NewTable, OwnTable
from charlie.store import tables
from charlie.store.database import Database
from charlie.store.schema import DAY_MS, now

_AT_A_TIME = 500
_MOST_LISTED = 100


class PrivateTables:
    """Settings are stored, so that a link outlives its Dealer."""

    def __init__(self, config: Config, database: Database, background: BackgroundThread) -> None:
        self._allowed = config.private_tables
        self._background = background
        self._limits = config.limits
        self._life_ms = round(config.house.private_table_days * DAY_MS)
        self._database = database
        # The open tables, and who opened each; `None` for one set up again by its link.
        self._owners: dict[str, str | None] = {}

    async def new_config(self, request: NewTable) -> TableConfig:
        config = _config(tables.new_table_id(), request)
        if objection := await self._objection(request):
            raise BadConfig(objection)
        return config

    async def save(self, table_id: str, owner_id: str, request: NewTable) -> None:
        settings = request.model_dump_json()
        await self._database.write(lambda db: tables.add(db, table_id, owner_id, settings))

    async def config_of(self, table_id: str) -> TableConfig | None:
        """Asking for a table counts as using it. One past a limit is kept, but does not open."""
        settings = await self._database.read(partial(tables.settings_of, table_id=table_id))
        if not (settings and await self._mark_used([table_id])):
            return None
        request = NewTable.model_validate_json(settings)
        if objection := await self._objection(request):
            # On this code, every client stops trying to connect.
            raise Refused("no_such_table", f"this table is closed: {_in_words(objection)}")
        return _config(table_id, request)

    async def owned_by(self, owner_id: str) -> list[OwnTable]:
        """Listing tables neither opens them nor counts as using them."""
        stored = await self._database.read(lambda db: tables.owned_by(db, owner_id, _MOST_LISTED))
        # Solved games are read from the disk.
        return await asyncio.to_thread(lambda: [self._listing(*each) for each in stored.items()])

    async def purge(self) -> None:
        """Delete the abandoned tables. Each node keeps its own open ones from looking so."""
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

    async def _objection(self, request: NewTable) -> str | None:
        """The rules are solved only if their edge is limited and all else is allowed."""
        objection = self._allowed.objection(request)
        if objection or self._allowed.max_edge is None:
            return objection
        solved = await self._background.game(request.resolved_rules())
        return self._allowed.objection(request, solved.edge)

    def _listing(self, table_id: str, settings: str) -> OwnTable:
        request = NewTable.model_validate_json(settings)
        rules = request.resolved_rules()
        solved = None if self._allowed.max_edge is None else known_game(rules)
        objection = self._allowed.objection(request, solved.edge if solved else None)
        closed = _in_words(objection) if objection else None
        return OwnTable(table_id, request.name, rules, request.min_bet, request.max_bet, closed)

    async def _mark_used(self, table_ids: list[str]) -> int:
        return await self._database.write(partial(tables.mark_used, table_ids=table_ids))


def _in_words(objection: str) -> str:
    """For a visitor, who has no form or request in which a key would mean something."""
    key, _, rest = objection.partition(" ")
    return f"{key.replace('_', ' ')} {rest}"


def _config(table_id: str, request: NewTable) -> TableConfig:
    return TableConfig(
        id=table_id,
        name=request.name,
        rules=request.resolved_rules(),
        min_bet=request.min_bet,
        max_bet=request.max_bet,
        shoe=Spec.parse("standard"),
        bots=tuple(map(Spec.from_network, request.bots)),
        advisor=Spec.from_network(request.advisor) if request.advisor else None,
        side_bets=tuple(map(Spec.from_network, request.side_bets)),
        bet_seconds=request.bet_seconds,
        turn_seconds=request.turn_seconds,
        pace=request.pace,
        private=True,
    )
