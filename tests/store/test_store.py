import asyncio
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, func, select, text, update
from sqlalchemy.exc import DBAPIError, IntegrityError

from charlie.store import accounts, leases, ledger
from charlie.store.database import Database
from charlie.store.engine import database_url
from charlie.store.errors import LeaseLost, NameTaken, StoreUnavailable
from charlie.store.leases import Node
from charlie.store.schema import metadata, nodes, rounds

ONE, OTHER = Node("one", "http://one"), Node("other", "http://other")


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    location = str(tmp_path / "new folder" / "charlie.db")
    if request.param == "postgresql":
        location = request.getfixturevalue("postgres").new_database()
    with closing(Database(location)) as opened:
        write(opened, partial(leases.join, node=ONE))
        yield opened


def write(database, change):
    return asyncio.run(database.write(change))


def guest(database):
    return write(database, lambda db: accounts.create_guest(db, "Guest", 1000)).id


def lease_of(database, table_id="main", node=ONE):
    return write(database, lambda db: leases.acquire(db, table_id, node))


def settlement(lease, *nets):
    shares = [ledger.Share(account, i, net) for i, (account, net) in enumerate(nets)]
    return ledger.Settlement(lease, {}, shares)


def settle(database, *settlements):
    async def together():
        queued = [database.submit(ledger.settle_all, each) for each in settlements]
        return await asyncio.gather(*queued, return_exceptions=True)

    return asyncio.run(together())


def balance(database, account_id):
    return asyncio.run(database.read(lambda db: accounts.by_id(db, account_id))).balance_cents


def expire(database, node):
    write(
        database,
        lambda db: db.execute(update(nodes).where(nodes.c.id == node.id), {"expires_at": 0}),
    )


def test_the_migrations_build_the_schema(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_round_is_committed_whole_or_not_at_all_and_spoils_no_other(database):
    winner, loser = guest(database), guest(database)
    lease = lease_of(database)
    rounds_played = [[(winner, 1)], [(winner, 500), (loser, -5000)], [(winner, 20)]]
    first, spoiled, last = settle(database, *(settlement(lease, *nets) for nets in rounds_played))
    assert (first, type(spoiled), last) == (True, IntegrityError, True)
    with database.engine.connect() as connection:
        assert accounts.by_id(connection, winner).balance_cents == 1021
        assert connection.scalar(select(func.count()).select_from(rounds)) == 2


@pytest.mark.parametrize(
    "sql",
    ["UPDATE entries SET amount_cents = 1", "DELETE FROM entries", "UPDATE rounds SET record = ''"],
)
def test_the_ledger_is_append_only(database, sql):
    settle(database, settlement(lease_of(database), (guest(database), 1)))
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


def test_a_new_database_is_for_its_owner_alone(tmp_path):
    with closing(Database(str(tmp_path / "new.db"))):
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    assert modes == dict.fromkeys(["new.db", "new.db-wal", "new.db-shm"], 0o600)


@pytest.mark.parametrize(
    "location",
    [
        "postgresql://ann:hunter2@db/charlie?sslmode=require",
        "postgresql://ann@db/charlie?password=hunter2&sslmode=require",
        "postgres://db/charlie?user=ann&password=hunter2&sslmode=require",
    ],
)
def test_a_password_reaches_the_driver_and_is_never_printed(location):
    url = database_url(location)
    assert "hunter2" not in f"{url} {url!r}"
    _, options = create_engine(url).dialect.create_connect_args(url)
    assert options.items() >= {"user": "ann", "password": "hunter2", "sslmode": "require"}.items()


def test_a_second_attempt_at_a_saved_round_pays_nothing_more(database):
    account = guest(database)
    won = settlement(lease_of(database), (account, 500))
    assert settle(database, won) == [True]
    lease_of(database)
    assert settle(database, replace(won, may_be_saved=True)) == [True]
    assert balance(database, account) == 1500


def test_a_table_changes_hands_only_when_its_node_expires_and_the_old_owner_cannot_write(database):
    account, old = guest(database), lease_of(database)
    write(database, partial(leases.renew, node=OTHER))
    assert lease_of(database, node=OTHER) is None
    expire(database, ONE)
    new = lease_of(database, node=OTHER)
    assert write(database, partial(leases.renew, node=ONE)).leases == set()
    stale, current = settlement(old, (account, 1)), settlement(new, (account, 20))
    assert settle(database, stale, current) == [False, True]
    assert balance(database, account) == 1020
    with pytest.raises(LeaseLost):
        write(database, lambda db: leases.claim_seat(db, account, old, ONE))


def test_a_seat_is_taken_from_a_dead_node_only_together_with_its_right_to_settle(database):
    write(database, partial(leases.renew, node=OTHER))
    account, here, there = guest(database), lease_of(database), lease_of(database, "far", OTHER)
    assert write(database, lambda db: leases.claim_seat(db, account, here, ONE)) is None
    assert write(database, lambda db: leases.claim_seat(db, account, there, OTHER)) == "main"
    expire(database, ONE)
    assert write(database, lambda db: leases.claim_seat(db, account, there, OTHER)) is None
    assert settle(database, settlement(here, (account, -1000))) == [False]


def test_a_name_is_registered_once_and_a_fresh_stake_given_once(database):
    first, second = guest(database), guest(database)
    write(database, lambda db: accounts.register(db, first, "Name", "hash"))
    with pytest.raises(NameTaken):
        write(database, lambda db: accounts.register(db, second, "NAME", "hash"))
    added = [write(database, lambda db: ledger.restake(db, first, 2000, 5000)) for _ in range(2)]
    assert added == [4000, 0]
