"""Telling Charlie's database from an empty one and from another program's, by reading alone."""

from pathlib import Path

from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine, inspect, text

from charlie.store.errors import StoreUnavailable

# Every schema has these. Other tables may stand beside them, such as a replication tool's.
_OUR_COLUMNS = {
    "alembic_version": {"version_num"},
    "accounts": {"id", "login", "balance_cents"},
    "entries": {"account_id", "amount_cents", "round_id"},
    "rounds": {"id", "table_id", "record"},
}
_SQLITE_TABLES = text(
    "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
)
# An extension's tables are no program's. Whoever gives Charlie a schema of its own shares the
# database on purpose, so then only the search path counts.
_POSTGRESQL_TABLES = text(
    "SELECT CAST(CAST(c.oid AS regclass) AS text) "
    "FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace "
    "WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^(pg_|information_schema$)' "
    "AND (pg_table_is_visible(c.oid) OR current_schema() = 'public') AND NOT EXISTS ("
    "SELECT FROM pg_depend WHERE classid = CAST('pg_class' AS regclass) "
    "AND objid = c.oid AND deptype = 'e')"
)


def migrations() -> Config:
    """Alembic's configuration for Charlie's migrations."""
    config = Config()
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def holds_ledger(connection: Connection, name: str) -> bool:
    """False for an empty database. Refuses another program's, and a newer Charlie's."""
    is_sqlite = connection.dialect.name == "sqlite"
    tables = set(connection.scalars(_SQLITE_TABLES if is_sqlite else _POSTGRESQL_TABLES))
    if not tables:
        if is_sqlite and _is_marked(connection):
            raise _foreign(name, "its header has that program's mark")
        return False
    ours = {table for table in tables if _has_our_columns(connection, table)}
    if "alembic_version" in ours:
        version = str(connection.scalar(text("SELECT max(version_num) FROM alembic_version")))
        known = {
            each.revision for each in ScriptDirectory.from_config(migrations()).walk_revisions()
        }
        is_whole = ours == _OUR_COLUMNS.keys()
        if version in known and is_whole:
            return True
        if version not in known and version.isdecimal() and (is_whole or tables == ours):
            raise StoreUnavailable(f"{name} was written by a newer Charlie (schema {version})")
    raise _foreign(name, f"it has the table {min(tables - ours or tables)!r}")


def file_holds_ledger(file: Path) -> bool:
    """As `holds_ledger`, leaving the file and its journals as they are. It need not exist."""
    if not file.exists():
        return False
    # SQLite would take a file of one byte for an empty database.
    if not file.is_file() or file.stat().st_size == 1:
        raise StoreUnavailable(f"{file} is not a database")
    # An ordinary connection would fold a leftover log into the file. A read-only one would make a
    # log where there is none, and an immutable one would not read the log that there is.
    access = {"mode": "ro"} if Path(f"{file}-wal").exists() else {"immutable": "1"}
    url = URL.create("sqlite", database=file.as_uri(), query={"uri": "true", **access})
    with create_engine(url, poolclass=NullPool).connect() as connection:
        return holds_ledger(connection, str(file))


def _is_marked(connection: Connection) -> bool:
    marks = ("application_id", "user_version")
    return any(connection.scalar(text(f"PRAGMA {mark}")) for mark in marks)


def _has_our_columns(connection: Connection, table: str) -> bool:
    return table in _OUR_COLUMNS and _OUR_COLUMNS[table] <= {
        column["name"] for column in inspect(connection).get_columns(table)
    }


def _foreign(name: str, evidence: str) -> StoreUnavailable:
    return StoreUnavailable(
        f"{name} holds no ledger and looks like another program's database ({evidence}), "
        "so it was left as it is; give Charlie a new or empty database"
    )
