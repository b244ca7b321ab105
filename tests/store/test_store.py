import asyncio
from contextlib import closing
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text
from sqlalchemy.exc import DBAPIError, IntegrityError

from charlie.store import accounts, ledger
from charlie.store.database import Database
from charlie.store.errors import StoreUnavailable
from charlie.store.schema import metadata, rounds


@pytest.fixture
def database(tmp_path):
    with closing(Database(str(tmp_path / "new folder" / "charlie.db"))) as opened:
        yield opened


def write(database, change):
    return asyncio.run(database.write(change))


def guest(database):
    return write(database, lambda db: accounts.create_guest(db, "Guest", 1000)).id


def settle(*nets):
    shares = [ledger.Share(account, i, net) for i, (account, net) in enumerate(nets)]
    return partial(ledger.settle, settlement=ledger.Settlement("main", {}, shares))


def test_the_migrations_build_the_schema(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_round_is_committed_whole_or_not_at_all_and_spoils_no_other(database):
    winner, loser = guest(database), guest(database)
    changes = [settle((winner, 1)), settle((winner, 500), (loser, -5000)), settle((winner, 20))]

    async def together():
        return await asyncio.gather(*map(database.write, changes), return_exceptions=True)

    assert [type(result) for result in asyncio.run(together())] == [
        type(None),
        IntegrityError,
        type(None),
    ]
    with database.engine.connect() as connection:
        assert accounts.by_id(connection, winner).balance_cents == 1021
        assert connection.scalar(select(func.count()).select_from(rounds)) == 2


@pytest.mark.parametrize(
    "sql",
    ["UPDATE entries SET amount_cents = 1", "DELETE FROM entries", "UPDATE rounds SET record = ''"],
)
def test_the_ledger_is_append_only(database, sql):
    write(database, settle((guest(database), 1)))
    with pytest.raises(DBAPIError, match="append-only"):
        write(database, lambda db: db.execute(text(sql)))


def test_a_database_from_a_newer_release_is_refused(database):
    write(database, lambda db: db.execute(text("UPDATE alembic_version SET version_num = '999'")))
    with pytest.raises(StoreUnavailable, match="newer Charlie"):
        Database(database.url.render_as_string(hide_password=False))


def test_a_file_that_is_no_database_is_refused_and_kept(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my notes " * 100)
    with pytest.raises(StoreUnavailable, match="not a database"):
        Database(str(path))
    assert path.read_text() == "my notes " * 100
