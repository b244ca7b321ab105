"""Opening a database and bringing its schema up to date."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from charlie.store.bulk import run_on_sqlite
from charlie.store.errors import StoreUnavailable

WRITER_NAME = "charlie writer"
NEEDS_POSTGRES_EXTRA = (
    'PostgreSQL needs the extra `postgres`. From the checkout: pip install ".[postgres]"'
)

_MIGRATIONS = Path(__file__).with_name("migrations")
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    # Otherwise each bulk statement makes a temporary file, which no recovery would read.
    "temp_store = MEMORY",
)


def database_url(location: str | None) -> URL:
    """The URL for a URL, a file's path, or `None`: the file in the user's data folder."""
    if location is None:
        location = str(user_data_path("charlie", appauthor=False) / "charlie.db")
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser()))
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise StoreUnavailable("the database must be a path or a URL like sqlite:///x.db") from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        # In its usual place, a password is hidden wherever the URL is printed.
        password = url.normalized_query.get("password", [url.password])[-1]
        url = url.difference_update_query(["password"])
        return url.set(drivername="postgresql+psycopg", password=password)
    if backend != "sqlite":
        raise StoreUnavailable(
            f"{backend} is not supported; use sqlite:///PATH or postgresql://..."
        )
    if url.database in (None, "", ":memory:"):
        raise StoreUnavailable("the ledger needs a file, as in sqlite:///charlie.db")
    return url


def open_engine(url: URL) -> Engine:
    """Connect and migrate. Add the execution option `writing=True` to write."""
    try:
        engine = _sqlite(url) if url.get_backend_name() == "sqlite" else _postgresql(url)
        _migrate(engine)
    except CommandError as error:
        raise StoreUnavailable(f"{url} was written by a newer Charlie ({error})") from None
    except (OSError, SQLAlchemyError) as error:
        raise StoreUnavailable(f"cannot open the database {url}: {cause_of(error)}") from None
    return engine


def cause_of(error: Exception) -> str:
    """The driver's own words, without the statement."""
    return str(getattr(error, "orig", None) or error).strip()


def _sqlite(url: URL) -> Engine:
    file = Path(url.database or "")
    file.parent.mkdir(parents=True, exist_ok=True)
    # It will hold password hashes. SQLite gives its journals the same mode.
    with suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)
    # A connection's cache is void once another has written, so the pool keeps to the latest one.
    engine = create_engine(url, hide_parameters=True, pool_use_lifo=True)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def _postgresql(url: URL) -> Engine:
    timeouts = {"connect_timeout": 3, "keepalives_idle": 5, "tcp_user_timeout": 10_000}
    options = {key: value for key, value in timeouts.items() if key not in url.query}
    try:
        engine = create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=options)
    except ImportError:
        raise StoreUnavailable(NEEDS_POSTGRES_EXTRA) from None
    event.listen(engine, "begin", _begin_postgresql)
    return engine


def _begin_postgresql(connection: Connection) -> None:
    if connection.get_execution_options().get("writing"):
        connection.exec_driver_sql(f"SET LOCAL application_name = '{WRITER_NAME}'")


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with engine.execution_options(writing=True).begin() as connection:
        if engine.dialect.name != "sqlite":  # Nodes may start together.
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('charlie schema'))")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A deferred transaction that later writes fails at once if another process wrote first.
    writing = connection.get_execution_options().get("writing")
    run_on_sqlite(connection, "BEGIN IMMEDIATE" if writing else "BEGIN")
