"""A database written at the first schema opens with everything whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from charlie.house.audit import Audit, Tally
from charlie.plugin.registry import Registry
from charlie.store.backup import back_up
from charlie.store.engine import database_url, open_engine
from charlie.store.schema import metadata
from charlie.store.snapshot import schema_of, snapshot
from tests.support.client import Client, bearer
from tests.support.server import Server
from tests.support.tables import table

FIRST_SCHEMA = Path(__file__).parents[1] / "data" / "databases" / "schema-1.sql"
KEPT = {
    "accounts": "id, name, login, password_hash, balance_cents, created_at",
    "entries": "id, account_id, kind, amount_cents, round_id, position, created_at",
    "rounds": "id, table_id, played_at, record",
    "private_tables": "id, owner_id, settings, created_at",
    "sessions": "token_hash, account_id, created_at",
}


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(FIRST_SCHEMA.read_text("utf-8"))
    return str(tmp_path / "old.db")


def contents(database):
    with closing(sqlite3.connect(database)) as connection:
        return {
            name: connection.execute(f"SELECT {columns} FROM {name} ORDER BY 1").fetchall()
            for name, columns in KEPT.items()
        }


def audited(database):
    with snapshot(database) as connection:
        audit = Audit(connection, Registry.discover())
        assert list(audit.faults()) == []
        return schema_of(connection), audit.tally


def test_migrating_keeps_every_row_and_reaches_the_current_schema(old):
    before = contents(old)
    engine = open_engine(database_url(old))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()
    assert all(before.values())
    assert contents(old) == before


def test_check_and_backup_read_an_old_schema_without_migrating_it(old, tmp_path):
    back_up(old, tmp_path / "copy.db")
    assert contents(tmp_path / "copy.db") == contents(old)
    assert audited(old) == audited(str(tmp_path / "copy.db")) == ("1", Tally(2, 5, 2, 1, 0))


def test_an_old_account_finds_its_chips_history_and_table_and_plays_on(old, tmp_path):
    # The fixture's table only gets older.
    config = "[house]\nprivate_table_days = 36500\n" + table("win", "T T T 8")
    with Server(tmp_path, config, database=old) as server:
        login = {"name": "Registered", "password": "first schema"}
        session = server.http.post("/sessions", json=login).raise_for_status().json()
        assert session["balance_cents"] == 105_500
        assert server.http.get("/tables/p-babb695a4aba8c369916").json()["name"] == "Kept"
        history = server.http.get("/me/rounds", headers=bearer(session)).raise_for_status().json()
        assert [played["net_cents"] for played in history["rounds"]] == [5500]
        player = Client(server, "win", session)
        player.sit()
        player.bet(10)
        player.play("stand")
        player.until("round_ended")
        assert player.balance() == 106_500
        player.close()
    assert audited(old)[1].rounds == 3
