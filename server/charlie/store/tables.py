"""Private tables' settings, kept so that an invite link outlives a restart.

As with a session, the column `created_at` moves on whenever the table is used.
"""

import re
import secrets
from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select, update

from charlie.store.schema import leases, now, private_tables, seats


def new_table_id() -> str:
    """An id that cannot be guessed, because knowing it is the invitation."""
    return f"p-{secrets.token_hex(10)}"


def is_private(table_id: str) -> bool:
    return re.fullmatch(r"p-[0-9a-f]{20}", table_id) is not None


def add(connection: Connection, table_id: str, owner_id: str, settings: str) -> None:
    row = {"id": table_id, "owner_id": owner_id, "settings": settings, "created_at": now()}
    connection.execute(insert(private_tables), row)


def settings_of(connection: Connection, table_id: str) -> str | None:
    query = select(private_tables.c.settings).where(private_tables.c.id == table_id)
    settings: str | None = connection.execute(query).scalar()
    return settings


def owned_by(connection: Connection, owner_id: str, most: int) -> dict[str, str]:
    """The settings of the owner's tables by id, the last used first."""
    query = select(*private_tables.c["id", "settings"]).where(private_tables.c.owner_id == owner_id)
    query = query.order_by(private_tables.c.created_at.desc(), private_tables.c.id).limit(most)
    return {row.id: row.settings for row in connection.execute(query)}


def mark_used(connection: Connection, table_ids: Sequence[str]) -> int:
    """Gives how many of them are still stored."""
    change = update(private_tables).where(private_tables.c.id.in_(table_ids))
    return connection.execute(change.values(created_at=now())).rowcount


def unused_since(connection: Connection, since: int, most: int) -> list[str]:
    query = select(private_tables.c.id).where(private_tables.c.created_at < since)
    return list(connection.scalars(query.limit(most)))


def delete_if_unused(connection: Connection, table_ids: Sequence[str], since: int) -> None:
    """With their leases and seats. Their rounds stay."""
    unused = private_tables.c.id.in_(table_ids) & (private_tables.c.created_at < since)
    gone = connection.scalars(
        delete(private_tables).where(unused).returning(private_tables.c.id)
    ).all()
    for table in (leases, seats):
        connection.execute(delete(table).where(table.c.table_id.in_(gone)))
