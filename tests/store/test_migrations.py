"""A database written at any earlier schema opens with everything whole, on both databases."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, NullPool, create_engine, insert, select, text
from sqlalchemy.exc import DBAPIError

from charlie.house.audit import Audit, Tally
from charlie.plugin.registry import Registry
from charlie.store.accounts import name_key
from charlie.store.backup import back_up
from charlie.store.engine import open_engine
from charlie.store.location import database_url
from charlie.store.recognition import migrations
from charlie.store.schema import accounts, metadata
from charlie.store.snapshot import schema_of, snapshot
from tests.support.client import Client, bearer
from tests.support.server import Server
from tests.support.tables import table

FIXTURES = Path(__file__).parents[1] / "data" / "databases"
LATEST = ScriptDirectory.from_config(migrations()).get_current_head()
KEPT = {
    "accounts": "id, name, login, password_hash, balance_cents, created_at",
    "entries": "id, account_id, kind, amount_cents, round_id, position, created_at",
    "rounds": "id, table_id, played_at, record",
    "private_tables": "id, owner_id, settings, created_at",
    "sessions": "token_hash, account_id, created_at",
}
CHANGES = [
    "UPDATE entries SET amount_cents = 1",
    "UPDATE rounds SET record = ''",
    "DELETE FROM entries",
    "DELETE FROM rounds",
]
CHANGES_BY_DIALECT = {
    "sqlite": [f"REPLACE INTO {name} SELECT * FROM {name}" for name in ("entries", "rounds")],
    "postgresql": [f"TRUNCATE {name} CASCADE" for name in ("entries", "rounds", "accounts")],
}


class Stored(NamedTuple):
    """What a fixture holds. The password and the nets are those of the account Registered.

    `nets` are at blackjack, and `guest_nets` has a round's for each other game.
    """

    schema: str
    tally: Tally
    password: str
    nets: list[int]
    private_table: str
    guest_nets: tuple[tuple[str, int], ...] = ()


@pytest.fixture(
    params=[
        Stored("1", Tally(2, 5, 2, 1, 0), "first schema", [5500], "p-babb695a4aba8c369916"),
        Stored("2", Tally(2, 7, 3, 2, 0), "second schema", [-2000, 6500], "p-3a1eb414466a9a5e29df"),
        Stored(
            "6",
            Tally(2, 5, 3, 0, 0),
            "sixth schema",
            [1000],
            "p-91f98a6f01269931af8c",
            (("briscola", -1000), ("holdem", 10_000)),
        ),
    ],
    ids=lambda stored: f"schema {stored.schema}",
)
def stored(request):
    return request.param


@pytest.fixture(params=["sqlite", "postgresql"])
def old(request, stored, tmp_path):
    file = str(tmp_path / "old.db")
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((FIXTURES / f"schema-{stored.schema}.sql").read_text("utf-8"))
    if request.param == "sqlite":
        return file
    url = request.getfixturevalue("postgres").new_database()
    with snapshot(file) as source, unmigrated(url).begin() as target:
        config = migrations()
        config.attributes["connection"] = target
        command.upgrade(config, stored.schema)
        schema = MetaData()
        schema.reflect(source)
        for each in schema.sorted_tables:
            if each.name != "alembic_version":
                for row in source.execute(select(each)).mappings():
                    target.execute(insert(each), dict(row))
        target.execute(text("SELECT setval('entries_id_seq', max(id)) FROM entries"))
    return url


def unmigrated(database):
    return create_engine(database_url(database), poolclass=NullPool)


def contents(database):
    with unmigrated(database).connect() as connection:
        return {
            name: connection.execute(text(f"SELECT {columns} FROM {name} ORDER BY 1")).all()
            for name, columns in KEPT.items()
        }


def audited(database):
    with snapshot(database) as connection:
        audit = Audit(connection, Registry.discover())
        assert list(audit.faults()) == []
        return schema_of(connection), audit.tally


def test_migrating_keeps_every_row_and_reaches_the_current_schema(old, stored):
    before = contents(old)
    engine = open_engine(database_url(old))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        keys = dict(connection.execute(select(accounts.c.name, accounts.c.name_key)).all())
    engine.dispose()
    assert keys == {name: name_key(name) for name in keys}
    assert len(keys) == stored.tally.accounts
    assert all(before.values())
    assert contents(old) == before
    assert audited(old) == (LATEST, stored.tally)


def test_the_ledger_is_append_only_after_each_migration(old, stored):
    engine, config = unmigrated(old), migrations()
    for schema in range(int(stored.schema) + 1, int(LATEST) + 1):
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, str(schema))
        # Schema 3 added the triggers against each dialect's own ways to rewrite a table.
        for sql in CHANGES + (CHANGES_BY_DIALECT[engine.dialect.name] if schema >= 3 else []):
            with pytest.raises(DBAPIError, match="append-only"), engine.begin() as connection:
                connection.execute(text(sql))


def test_check_and_backup_read_an_old_schema_without_migrating_it(old, stored, tmp_path):
    copy = tmp_path / "copy.db"
    back_up(old, copy)
    assert contents(str(copy)) == contents(old)
    assert audited(old) == audited(str(copy)) == (stored.schema, stored.tally)


def test_an_old_account_finds_its_chips_history_and_table_and_plays_on(old, stored, tmp_path):
    # The fixture's table only gets older.
    config = "[house]\nprivate_table_days = 36500\n" + table("win", "T T T 8")
    with Server(tmp_path, config, database=old) as server:
        login = {"name": "Registered", "password": stored.password}
        session = server.http.post("/sessions", json=login).raise_for_status().json()
        assert session["balance_cents"] == 100_000 + sum(stored.nets) + sum(
            dict(stored.guest_nets).values()
        )
        for game, net in stored.guest_nets:
            asked = {"params": {"game": game}, "headers": bearer(session)}
            (played,) = server.http.get("/me/rounds", **asked).json()["rounds"]
            assert played["net_cents"] == net
            assert server.http.get(f"/me/rounds/{played['id']}", **asked).is_success
        history = server.http.get("/me/rounds", headers=bearer(session)).raise_for_status().json()
        assert [played["net_cents"] for played in history["rounds"]] == stored.nets
        for played in history["rounds"]:
            assert server.http.get(f"/me/rounds/{played['id']}", headers=bearer(session)).is_success
        assert server.http.get(f"/tables/{stored.private_table}").json()["name"] == "Kept"
        player = Client(server, "win", session)
        player.sit()
        player.bet(10)
        player.play("stand")
        player.until("round_ended")
        assert player.balance() == session["balance_cents"] + 1000
        player.close()
    assert audited(old)[1].rounds == stored.tally.rounds + 1
