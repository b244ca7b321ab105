"""Private tables' settings, kept so that an invite link outlives a restart."""

import secrets

from sqlalchemy import Connection, insert, select

from charlie.store.schema import now, private_tables


def new_table_id() -> str:
    """An id that cannot be guessed, because knowing it is the invitation."""
    return f"p-{secrets.token_hex(10)}"


def add(connection: Connection, table_id: str, owner_id: str, settings: str) -> None:
    row = {"id": table_id, "owner_id": owner_id, "settings": settings, "created_at": now()}
    connection.execute(insert(private_tables), row)


def settings_of(connection: Connection, table_id: str) -> str | None:
    query = select(private_tables.c.settings).where(private_tables.c.id == table_id)
    settings: str | None = connection.execute(query).scalar()
    return settings
