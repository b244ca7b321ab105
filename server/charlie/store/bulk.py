"""Statements that take all their rows as one JSON parameter.

`executemany` would give up and win back the GIL for every row, which costs the ledger's thread and
the event loop more than the rows do.
"""

import sqlite3
from collections.abc import Sequence
from typing import Any

import pydantic_core
from sqlalchemy import Connection, exc, text


def to_json(value: object) -> str:
    """Compact JSON, from a faster encoder than the standard one."""
    return pydantic_core.to_json(value).decode()


class BulkStatement:
    """In `sql`, `{rows}` is a table of the given columns, each with its SQL type."""

    def __init__(self, sql: str, *, postgresql_suffix: str = "", **columns: str) -> None:
        listed = list(enumerate(columns.items()))
        lite = ", ".join(f"json_extract(value, '$[{i}]') AS {name}" for i, (name, _) in listed)
        full = ", ".join(f"CAST(value ->> {i} AS {kind}) AS {name}" for i, (name, kind) in listed)
        elements = "jsonb_array_elements(CAST(:rows AS jsonb))"
        self._sqlite = sql.format(rows=f"(SELECT {lite} FROM json_each(?))")
        self._postgresql = text(
            sql.format(rows=f"(SELECT {full} FROM {elements})") + postgresql_suffix
        )

    def run(self, connection: Connection, rows: Sequence[Sequence[Any]]) -> Sequence[Any]:
        """The rows that it selects, if any."""
        if not connection.in_transaction():
            connection.begin()
        if connection.dialect.name == "sqlite":
            return run_on_sqlite(connection, self._sqlite, to_json(rows))
        result = connection.execute(self._postgresql, {"rows": to_json(rows)})
        return result.all() if result.returns_rows else []


def run_on_sqlite(connection: Connection, sql: str, *parameters: object) -> list[Any]:
    """Straight on the driver, in the open transaction, to spare each commit SQLAlchemy's work."""
    driver: Any = connection.connection.dbapi_connection
    try:
        selected: list[Any] = driver.execute(sql, parameters).fetchall()
    except sqlite3.Error as error:
        raise exc.DBAPIError.instance(sql, None, error, sqlite3.Error) from error
    return selected
