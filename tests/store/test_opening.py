"""Which databases open, which are refused, and what a refusal says and leaves behind."""

import asyncio
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import text

from charlie.store import accounts, ledger
from charlie.store.database import Database
from charlie.store.engine import open_engine, reserved
from charlie.store.errors import StoreUnavailable
from charlie.store.location import database_url

VERSION = "CREATE TABLE alembic_version (version_num text);"
FOREIGN = {
    "its own table": "CREATE TABLE invoices (id integer); INSERT INTO invoices VALUES (1)",
    "only a view": "CREATE VIEW answer AS SELECT 42 AS n",
    "a table named like ours": "CREATE TABLE accounts (id integer, login text)",
    "its own migrations": VERSION + "INSERT INTO alembic_version VALUES ('ae1027a6acf')",
    "migrations rolled back": VERSION,
    "a revision named like ours": VERSION
    + "INSERT INTO alembic_version VALUES ('2'); CREATE TABLE accounts (id integer)",
    "a higher revision": VERSION
    + "INSERT INTO alembic_version VALUES ('17'); CREATE TABLE invoices (id integer)",
}
COMMANDS = [("serve", "--port", 0), ("play",), ("ledger", "check"), ("ledger", "backup", "b.db")]


@pytest.fixture(autouse=True)
def logging_left_alone(monkeypatch):
    monkeypatch.setattr("charlie.house.logs.configure", lambda _: None)


def files_in(folder):
    return {file.name: (file.read_bytes(), file.stat().st_mode) for file in folder.iterdir()}


def refusal(command, location, words=COMMANDS[0]):
    status, out, error = command(*words, "--database", location)
    assert (status, out) == (2, ""), error
    return error


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize("sql", [*FOREIGN.values(), "PRAGMA application_id = 7"])
def test_another_programs_file_is_refused_and_left_as_it_is(command, tmp_path, journal, sql):
    with closing(sqlite3.connect(tmp_path / "theirs.db")) as connection:
        connection.executescript(f"PRAGMA journal_mode = {journal}; {sql}")
    before = files_in(tmp_path)
    for words in COMMANDS:
        assert "another program's database" in refusal(command, "theirs.db", words)
    assert files_in(tmp_path) == before


def test_the_log_of_another_program_that_crashed_is_read_and_left_as_it_is(command, tmp_path):
    with closing(sqlite3.connect(tmp_path / "live.db")) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE invoices (id)")
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{suffix}", tmp_path / f"theirs.db{suffix}")
    before = files_in(tmp_path)
    for words in COMMANDS:
        assert "'invoices'" in refusal(command, "theirs.db", words)
    assert files_in(tmp_path).items() >= before.items()


@pytest.mark.parametrize("sql", [*FOREIGN.values(), "CREATE SCHEMA a; CREATE TABLE a.b (c text)"])
def test_another_programs_postgresql_database_is_refused(command, postgres, sql):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(sql)
        count = "SELECT count(*) FROM pg_class"
        before = connection.execute(count).fetchall()
        for words in COMMANDS:
            assert "another program's database" in refusal(command, url, words)
        assert connection.execute(count).fetchall() == before


def test_a_schema_of_its_own_lets_charlie_share_a_postgresql_database(postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE TABLE accounts (id integer); CREATE SCHEMA charlie")
        for _ in range(2):
            Database(f"{url}?options=-csearch_path=charlie").close()
        assert connection.execute("SELECT count(*) FROM charlie.entries").fetchall() == [(0,)]


def test_a_ledger_with_other_tables_beside_it_still_opens(tmp_path):
    with closing(Database(str(tmp_path / "a.db"))) as database, database.writing.begin() as db:
        db.execute(text("CREATE TABLE replication_state (id integer)"))
    with closing(Database(str(tmp_path / "a.db"))) as database, database.engine.connect() as db:
        assert db.scalar(text("SELECT count(*) FROM replication_state")) == 0


def test_a_folder_or_a_file_of_one_byte_is_no_database(command, tmp_path):
    (tmp_path / "note").write_text("x")
    for location in (tmp_path, "note"):
        assert "not a database" in refusal(command, location)
    assert (tmp_path / "note").read_text() == "x"


@pytest.mark.parametrize(
    "location",
    [
        "a b.db",
        "link.db",
        "~/a b.db",
        "sqlite:///~/a b.db",
        "sqlite+pysqlite:///a b.db?timeout=2.5&isolation_level=abc",
        "sqlite:///a b.db?uri=true",
        "sqlite:///file:a%20b.db?uri=true&mode=rwc",
        "sqlite:///file:~/a b.db?uri=1",
    ],
)
@pytest.mark.parametrize("empty_file", [False, True])
def test_every_spelling_gives_one_private_file(monkeypatch, tmp_path, location, empty_file):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("link.db").symlink_to("a b.db")
    if empty_file:
        Path("a b.db").touch(0o644)
    with reserved(database_url(location)), closing(Database(location)):
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
        with pytest.raises(StoreUnavailable, match="in use"), reserved(database_url("a b.db")):
            pass
    names = ["link.db", *(f"a b.db{suffix}" for suffix in ("", "-wal", "-shm", "-lock"))]
    assert modes == dict.fromkeys(names, 0o600)


def test_a_ledger_that_is_in_a_folder_named_tilde_stays_in_use(command, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    Database(str(tmp_path / "~" / "t.db")).close()
    assert command("ledger", "check", "--database", "sqlite:///~/t.db")[0] == 0


@pytest.mark.parametrize(
    ("location", "words"),
    [
        (":memory:", "needs a file"),
        ("sqlite://", "needs a file"),
        ("sqlite:///file::memory:?uri=true", "needs a file"),
        ("sqlite:///file:a?uri=true&mode=memory", "needs a file"),
        ("sqlite+aiosqlite:///a.db", "sqlite+aiosqlite is not supported"),
        ("sqlite:///a.db?timeout=abc", "timeout must be a number"),
        ("sqlite:///a.db?timeout=nan", "timeout must be a number"),
        ("sqlite:///a.db?uri=perhaps", "true or false"),
        ("sqlite:///a%00.db", "null"),
        ("sqlite://data/a.db", "three slashes"),
        ("sqlite:/a.db", "must be a path, or a URL"),
        ("~nobody-has-this-name/a.db", "home folder"),
    ],
)
def test_a_location_that_cannot_work_is_explained(command, tmp_path, location, words):
    for each in COMMANDS:
        assert words in refusal(command, location, each)
    assert not files_in(tmp_path)


@pytest.mark.parametrize(
    "location",
    [
        *(
            f"postgresql://ann:left{middle}right@HOST/none"
            for middle in ("@", "@@", "@x/", "@x?", "@x?y=", "@x:", "/", "?", "#", ":", "%40", " ")
        ),
        "postgresql://ann@HOST/none?password=left@right",
        "postgresql://HOST/none?user=ann&password=left@right",
        "postgresql://ann@HOST/none?password=left&right=1",
        "postgresql://ann@HOST/none?password=left&sslpassword=right",
        "postgresql:///ann:left-right@HOST/none",
        "postgresql:/ann:left-right@HOST/none",
        "dbname=none password=left-right",
    ],
)
def test_no_part_of_a_password_is_printed(command, monkeypatch, postgres, tmp_path, location):
    # However a URL is misread, the driver reaches only the test's own server.
    monkeypatch.setenv("PGHOSTADDR", "127.0.0.1")
    monkeypatch.setenv("PGPORT", str(postgres.port))
    location = location.replace("HOST", f"127.0.0.1:{postgres.port}")
    for words in COMMANDS:
        error = refusal(command, location, words)
        assert "left" not in error
        assert "right" not in error
    assert not files_in(tmp_path)


@pytest.mark.parametrize(
    ("location", "user", "password"),
    [
        ("postgresql://ann:a%40b@db/charlie", "ann", "a@b"),
        ("postgresql://ann:a/b?c#d:e&f@db/charlie?sslmode=require", "ann", "a/b?c#d:e&f"),
        ("postgresql://ann@corp:secret@db/charlie", "ann@corp", "secret"),
        ("postgresql://ann@db/charlie?password=a@b", "ann", "a@b"),
    ],
)
def test_special_characters_that_are_not_ambiguous_are_kept(location, user, password):
    url = database_url(location)
    assert (url.username, url.password, url.host, url.database) == (user, password, "db", "charlie")


@pytest.fixture(params=["repeatable read", "serializable"])
def strict(request, postgres):
    """The URL of an empty database with a stricter default isolation."""
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        name = connection.info.dbname
        connection.execute(
            f"ALTER DATABASE {name} SET default_transaction_isolation = '{request.param}'"
        )
    return url


def wait_until_blocked(url, count):
    waiting = "SELECT count(DISTINCT pid) FROM pg_locks WHERE NOT granted"
    with psycopg.connect(url, autocommit=True) as connection:
        for _ in range(100_000):
            if connection.execute(waiting).fetchone() == (count,):
                return
    pytest.fail("nobody waited for the lock")


def test_nodes_that_start_together_migrate_under_a_stricter_isolation(strict):
    with ThreadPoolExecutor() as threads:
        with psycopg.connect(strict) as gate:
            gate.execute("SELECT pg_advisory_xact_lock(hashtext('charlie schema'))")
            starts = [threads.submit(open_engine, database_url(strict)) for _ in range(3)]
            wait_until_blocked(strict, 3)
        for start in starts:
            start.result().dispose()


def test_a_write_that_waited_for_another_succeeds_under_a_stricter_isolation(strict):
    with closing(Database(strict)) as database, ThreadPoolExecutor() as threads:
        with database.writing.begin() as db:
            guest = accounts.create_guest(db, "Guest", 1000).id
        with database.writing.begin() as db:
            ledger.grant(db, guest, "restake", 1)
            second = database.write(lambda db: ledger.grant(db, guest, "restake", 20))
            writing = threads.submit(asyncio.run, second)
            wait_until_blocked(strict, 1)
        writing.result()
        with database.engine.connect() as db:
            assert accounts.by_id(db, guest).balance_cents == 1021
