"""Opening a database and bringing its schema up to date."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from alembic import command
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import SQLAlchemyError

from charlie.store.errors import StoreUnavailable
from charlie.store.location import database_url, file_of, shown
from charlie.store.locks import only_server_of
from charlie.store.recognition import file_holds_ledger, holds_ledger, migrations

__all__ = ["WRITER_NAME", "cause_of", "database_url", "explaining", "open_engine", "reserved"]

WRITER_NAME = "charlie writer"

_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    # SQLite's temporary files play no part in recovery, so they need not be on disk.
    "temp_store = MEMORY",
)


def open_engine(url: URL) -> Engine:
    """Connect and migrate. Add the execution option `writing=True` to write."""
    with explaining("open", url):
        file = file_of(url)
        engine = _sqlite(url, file) if file else _postgresql(url)
        try:
            _migrate(engine, shown(url))
        except BaseException:
            engine.dispose()
            raise
    return engine


@contextmanager
def reserved(url: URL) -> Iterator[None]:
    """Be a SQLite file's only server. PostgreSQL takes any number."""
    with ExitStack() as stack:
        if file := file_of(url):
            with explaining("open", url):
                # Another program's database is refused before a lock file is put beside it.
                file_holds_ledger(file)
                stack.enter_context(only_server_of(file))
        yield


@contextmanager
def explaining(verb: str, url: URL) -> Iterator[None]:
    """Turn a failure of the system or the driver into a message that names the database."""
    try:
        yield
    except (OSError, SQLAlchemyError, UnicodeError) as error:
        message = f"cannot {verb} the database {shown(url)}: {cause_of(error)}"
        raise StoreUnavailable(message) from None


def cause_of(error: Exception) -> str:
    """The driver's own words, without the statement."""
    return str(getattr(error, "orig", None) or error).strip()


def _sqlite(url: URL, file: Path) -> Engine:
    if not file_holds_ledger(file):
        _make_private(file)
    # A connection's cache is void once another has written, so the pool keeps to the latest one.
    engine = create_engine(url, hide_parameters=True, pool_use_lifo=True)
    # Many rows then go in one statement. Row by row, each would wait for the GIL again.
    engine.dialect.use_insertmanyvalues_wo_returning = True
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def _make_private(file: Path) -> None:
    """It will hold password hashes. SQLite gives new journals the same mode."""
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        file.touch(0o600, exist_ok=False)
    except FileExistsError:
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{file}{suffix}").chmod(0o600)


def _postgresql(url: URL) -> Engine:
    timeouts = {"connect_timeout": 3, "keepalives_idle": 5, "tcp_user_timeout": 10_000}
    engine = create_engine(
        url,
        hide_parameters=True,
        pool_pre_ping=True,
        connect_args={key: value for key, value in timeouts.items() if key not in url.query},
        # Whatever the server's default, a statement that waited for a lock must see what the
        # lock's holder wrote.
        isolation_level="READ COMMITTED",
    )
    event.listen(engine, "begin", _begin_postgresql)
    return engine


def _begin_postgresql(connection: Connection) -> None:
    if connection.get_execution_options().get("writing"):
        connection.exec_driver_sql(f"SET LOCAL application_name = '{WRITER_NAME}'")


def _migrate(engine: Engine, name: str) -> None:
    with engine.execution_options(writing=True).begin() as connection:
        if engine.dialect.name != "sqlite":  # Nodes may start together.
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('charlie schema'))")
        holds_ledger(connection, name)
        config = migrations()
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A deferred transaction that later writes fails at once if another process wrote first.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
