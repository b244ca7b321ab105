"""What the history of every game shares: reading a player's rounds, and writing them in files."""

import json
from collections.abc import AsyncIterator, Iterable
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial

from charlie.files.safe_csv import csv_text
from charlie.house.settings import TableConfig
from charlie.store import history
from charlie.store.database import Database
from charlie.store.history import StoredRound
from charlie.store.schema import now
from charlie.store.tables import is_private

# How many of the latest rounds a summary covers.
WINDOW = 1000
_DOWNLOAD_PAGE = 500


class StoredRounds:
    """The rounds of one guest `game`, or else of blackjack. `tables` are the configured ones."""

    def __init__(
        self, database: Database, tables: Iterable[TableConfig], game: str | None = None
    ) -> None:
        self._database = database
        self._table_names = {table.id: table.name for table in tables}
        self._game = game

    async def page(
        self, account_id: str, limit: int, before: int | None = None, within_ms: int | None = None
    ) -> tuple[list[StoredRound], int | None]:
        """Rounds, newest first, and the `before` of the following page if there is one."""
        rows = await self._database.read(
            lambda db: history.newest(db, account_id, limit + 1, before, self._game)
        )
        if within_ms is not None:
            rows = [row for row in rows if row.played_at >= now() - within_ms]
        return rows[:limit], rows[limit - 1].id if len(rows) > limit else None

    async def window(self, account_id: str) -> list[StoredRound]:
        """The rounds that a summary covers, newest first."""
        rows, _ = await self.page(account_id, WINDOW)
        return rows

    async def by_id(self, account_id: str, round_id: int) -> StoredRound | None:
        return await self._database.read(
            lambda db: history.by_id(db, account_id, round_id, self._game)
        )

    async def pages(self, account_id: str) -> AsyncIterator[list[StoredRound]]:
        """Every round, oldest first."""
        page = partial(history.oldest, account_id=account_id, limit=_DOWNLOAD_PAGE, game=self._game)
        after = 0
        while rows := await self._database.read(partial(page, after=after)):
            yield rows
            after = rows[-1].entry_ids[-1]

    def table_name(self, row: StoredRound) -> str:
        # A private table's id is its invitation, so it stays out of files that get passed around.
        if row.private_settings is not None:
            return json.loads(row.private_settings).get("name") or "Private table"
        unnamed = "Private table" if is_private(row.table_id) else row.table_id
        return self._table_names.get(row.table_id, unnamed)


def csv_header(columns: Iterable[str]) -> str:
    # Without the byte order mark, Excel misreads names that are not ASCII.
    return "\ufeff" + csv_text([columns])


def as_chips(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def timestamp(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
