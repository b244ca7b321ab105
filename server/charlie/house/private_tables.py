"""Private tables: their settings, which come from the network, and how many may be open."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from charlie.game.rules import Rules
from charlie.house.errors import Refused
from charlie.house.settings import Limits, TableConfig
from charlie.plugin.specs import Spec
from charlie.protocol.bodies import NewTable
from charlie.store import tables
from charlie.store.database import Database


class PrivateTables:
    """Settings are stored, so that a link outlives its Dealer."""

    def __init__(self, limits: Limits, database: Database) -> None:
        self._limits = limits
        self._database = database
        # The open tables, and who opened each; `None` for one set up again by its link.
        self._owners: dict[str, str | None] = {}

    def new_config(self, request: NewTable) -> TableConfig:
        return _config(tables.new_table_id(), request)

    async def save(self, table_id: str, owner_id: str, request: NewTable) -> None:
        settings = request.model_dump_json()
        await self._database.write(lambda db: tables.add(db, table_id, owner_id, settings))

    async def config_of(self, table_id: str) -> TableConfig | None:
        settings = await self._database.read(partial(tables.settings_of, table_id=table_id))
        return _config(table_id, NewTable.model_validate_json(settings)) if settings else None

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


def _config(table_id: str, request: NewTable) -> TableConfig:
    return TableConfig(
        id=table_id,
        name=request.name,
        rules=Rules.preset(request.preset, **request.rules),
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
