"""Statements that take all their rows as one JSON parameter.

`executemany` would give up and win back the GIL for every row, which costs the ledger's thread and
the event loop more than the rows do.
"""

from collections.abc import Sequence
from typing import Any

import pydantic_core
from sqlalchemy import Connection, CursorResult, text


def to_json(value: object) -> str:
    """At a fifth of the cost of `json.dumps`."""
    return pydantic_core.to_json(value).decode()


class BulkStatement:
    """In `sql`, `{rows}` is a table of the given columns, each with its SQL type."""

    def __init__(self, sql: str, *, postgresql_suffix: str = "", **columns: str) -> None:
        listed = list(enumerate(columns.items()))
        lite = ", ".join(f"json_extract(value, '$[{i}]') AS {name}" for i, (name, _) in listed)
        full = ", ".join(f"CAST(value ->> {i} AS {kind}) AS {name}" for i, (name, kind) in listed)
        elements = "jsonb_array_elements(CAST(:rows AS jsonb))"
        self._statements = {
            "sqlite": text(sql.format(rows=f"(SELECT {lite} FROM json_each(:rows))")),
            "postgresql": text(
                sql.format(rows=f"(SELECT {full} FROM {elements})") + postgresql_suffix
            ),
        }

    def run(self, connection: Connection, rows: Sequence[Sequence[Any]]) -> CursorResult[Any]:
        return connection.execute(
            self._statements[connection.dialect.name], {"rows": to_json(rows)}
        )
