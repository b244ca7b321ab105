"""Copying either kind of database into a new SQLite file."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from alembic import command
from sqlalchemy import URL, Connection, MetaData, NullPool, create_engine, insert, select
from sqlalchemy.exc import SQLAlchemyError

from charlie.core.errors import CharlieError
from charlie.store.engine import cause_of
from charlie.store.recognition import migrations
from charlie.store.snapshot import ROWS_AT_A_TIME, schema_of, snapshot

# Who is serving and sitting is true only of the running house. The migrations write the version.
_LEFT_OUT = {"nodes", "leases", "seats", "alembic_version"}


def back_up(location: str | None, file: Path) -> dict[str, int]:
    """Write `file` whole or not at all, at the source's schema. Gives each table's row count."""
    with snapshot(location) as source:
        try:
            # SQLite would apply a leftover journal to the new file.
            for taken in (f"{file}{suffix}" for suffix in ("", "-wal", "-journal")):
                if os.path.lexists(taken):
                    raise CharlieError(f"{taken} exists, and a backup never overwrites")
            with tempfile.TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
                draft = Path(folder) / "draft.db"
                draft.touch(0o600)
                counts = _copy(source, draft)
                _publish(draft, file)
        except OSError as error:
            raise CharlieError(f"cannot write {file}: {error.strerror}") from None
        except SQLAlchemyError as error:
            raise CharlieError(f"cannot copy the database to {file}: {cause_of(error)}") from None
    return counts


def _copy(source: Connection, draft: Path) -> dict[str, int]:
    url = URL.create("sqlite", database=str(draft))
    with create_engine(url, poolclass=NullPool, hide_parameters=True).begin() as target:
        config = migrations()
        config.attributes["connection"] = target
        command.upgrade(config, str(schema_of(source)))
        schema = MetaData()
        schema.reflect(target)
        counts = {table.name: 0 for table in schema.sorted_tables if table.name not in _LEFT_OUT}
        for name in counts:
            table = schema.tables[name]
            rows = source.execute(select(table).execution_options(yield_per=ROWS_AT_A_TIME))
            for batch in rows.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in batch])
                counts[name] += len(batch)
    return counts


def _publish(draft: Path, file: Path) -> None:
    try:
        # Unlike a rename, a link fails if the name was taken meanwhile.
        file.hardlink_to(draft)
    except FileExistsError:
        raise
    except OSError:
        file.touch(exist_ok=False)
        draft.replace(file)
    # Not every system can sync a folder.
    with suppress(OSError):
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
