"""Reading a database as it stood at one moment, without migrating it or holding up a house."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import SQLAlchemyError

from charlie.store.engine import NEEDS_POSTGRES_EXTRA, cause_of, database_url
from charlie.store.errors import StoreUnavailable

ROWS_AT_A_TIME = 1000
_CONNECT_SECONDS = 10


@contextmanager
def snapshot(location: str | None) -> Iterator[Connection]:
    """A read-only transaction on a database that Charlie has already written."""
    url = database_url(location)
    is_file = url.get_backend_name() == "sqlite"
    try:
        if is_file and not Path(url.database or "").is_file():
            raise StoreUnavailable(f"there is no database at {url.database}")
        with _engine(url if is_file else _with_timeout(url)).connect() as connection:
            if is_file:
                connection.exec_driver_sql("PRAGMA query_only = ON")
                connection.exec_driver_sql("BEGIN")
            else:
                connection.exec_driver_sql(
                    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
                )
            known = ScriptDirectory.from_config(migrations()).walk_revisions()
            if (version := schema_of(connection)) is None:
                raise StoreUnavailable(f"{url} holds no ledger")
            if version not in {script.revision for script in known}:
                raise StoreUnavailable(f"{url} was written by a newer Charlie (schema {version})")
            yield connection
    except (OSError, SQLAlchemyError) as error:
        raise StoreUnavailable(f"cannot read the database {url}: {cause_of(error)}") from None


def schema_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def migrations() -> Config:
    config = Config()
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def _with_timeout(url: URL) -> URL:
    return url.set(query={"connect_timeout": str(_CONNECT_SECONDS), **url.query})


def _engine(url: URL) -> Engine:
    try:
        return create_engine(url, poolclass=NullPool, hide_parameters=True)
    except ImportError:
        raise StoreUnavailable(NEEDS_POSTGRES_EXTRA) from None
