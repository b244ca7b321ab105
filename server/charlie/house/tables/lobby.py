"""The public tables of every node."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic_core import to_json

from charlie.core.contract import DEFAULT_GAME
from charlie.house.settings import TableConfig
from charlie.house.tables.dealer import Dealer
from charlie.store import leases
from charlie.store.database import Database
from charlie.store.leases import Lease


class Lobby:
    """Lists the public tables: the configured ones, and their copies `ID-2`, `ID-3` and so on."""

    def __init__(
        self, configured: Sequence[TableConfig], dealers: Mapping[str, Dealer], database: Database
    ) -> None:
        self._configured = {table.id: table for table in configured}
        self._dealers = dealers
        self._database = database
        self._advertised: dict[Lease, dict[str, Any]] = {}

    async def tables(self, like: TableConfig | None = None) -> list[dict[str, Any]]:
        """The listings, in the configuration's order, with each table followed by its copies.

        With `like`, only that table and its copies are listed.
        """
        found: dict[str, dict[str, Any]] = {}
        if self._database.shared:
            # A node of the first release lists no game.
            listed = map(json.loads, await self._database.read(leases.listings))
            found = {info["id"]: {"game": DEFAULT_GAME} | info for info in listed}
        found |= {info["id"]: info for info in self._own(like.id if like else "").values()}
        places = {table_id: place for place, table_id in enumerate(self._configured)}
        originals = {table_id: self.original_of(table_id) for table_id in found}
        order = {
            i: (places[o.id], len(i), i) for i, o in originals.items() if o and like in (None, o)
        }
        return [found[table_id] for table_id in sorted(order, key=order.__getitem__)]

    async def advertise(self) -> None:
        """Tell the other nodes what has changed at this one's tables."""
        own = self._own()
        changed = {
            lease: to_json(info).decode()
            for lease, info in own.items()
            if self._advertised.get(lease) != info
        }
        if changed:
            await self._database.write(partial(leases.advertise, listings=changed))
        self._advertised = own

    def original_of(self, table_id: str) -> TableConfig | None:
        stem, _, number = table_id.rpartition("-")
        is_copy = number.isdecimal() and stem in self._configured
        return self._configured.get(table_id) or (self._configured[stem] if is_copy else None)

    def copy_of(self, original: TableConfig, number: int) -> TableConfig:
        return replace(original, id=f"{original.id}-{number}", name=f"{original.name} {number}")

    async def config_of(self, table_id: str) -> TableConfig | None:
        """The settings of a configured table, or of a copy that has been open before."""
        original = self.original_of(table_id)
        if original is None or original.id == table_id:
            return original
        known = await self._database.read(partial(leases.was_ever_leased, table_id=table_id))
        copy = self.copy_of(original, int(table_id.rpartition("-")[2]))
        return copy if known and copy.id == table_id else None

    def _own(self, prefix: str = "") -> dict[Lease, dict[str, Any]]:
        named = (
            dealer for table_id, dealer in self._dealers.items() if table_id.startswith(prefix)
        )
        return {d.lease: d.table.listing() for d in named if not d.table.config.private}
