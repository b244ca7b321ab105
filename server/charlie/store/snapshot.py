"""Reading a database as it stood at one moment, without migrating it or holding up a house."""

from collections.abc import Iterator
from contextlib import contextmanager

from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, Connection, NullPool, create_engine

from charlie.store.engine import explaining
from charlie.store.errors import StoreUnavailable
from charlie.store.location import database_url, file_of, shown
from charlie.store.recognition import file_holds_ledger, holds_ledger

ROWS_AT_A_TIME = 1000
_CONNECT_SECONDS = 10


@contextmanager
def snapshot(location: str | None) -> Iterator[Connection]:
    """A read-only transaction on a database that Charlie has already written."""
    url = database_url(location)
    file, name = file_of(url), shown(url)
    with explaining("read", url):
        if file and not file.exists():
            raise StoreUnavailable(f"there is no database at {name}")
        if file and not file_holds_ledger(file):
            raise StoreUnavailable(f"{name} holds no ledger")
        engine = create_engine(
            url if file else _with_timeout(url), poolclass=NullPool, hide_parameters=True
        )
        with engine.connect() as connection:
            if file:
                connection.exec_driver_sql("PRAGMA query_only = ON")
                connection.exec_driver_sql("BEGIN")
            else:
                connection.exec_driver_sql(
                    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
                )
            # This first read also fixes the moment that the transaction sees.
            if not holds_ledger(connection, name):
                raise StoreUnavailable(f"{name} holds no ledger")
            yield connection


def schema_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _with_timeout(url: URL) -> URL:
    return url.set(query={"connect_timeout": str(_CONNECT_SECONDS), **url.query})
