"""`charlie ledger check` and `backup`, on both databases."""

import json
import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import insert, inspect, text, update
from typer.testing import CliRunner

from charlie.cli.main import app
from charlie.core.errors import CharlieError
from charlie.house.audit import Audit
from charlie.plugin.registry import Registry
from charlie.store.backup import back_up
from charlie.store.engine import database_url, open_engine
from charlie.store.schema import accounts, entries, rounds
from charlie.store.snapshot import snapshot
from tests.support.client import balance_of
from tests.support.crashing import CONFIG, Crowd, ledger_command
from tests.support.server import Server

# A perfect pair of eights, split, and both hands win, one of them doubled.
RECORD = json.dumps(
    {
        "bets": [10],
        "cards": "8s 6s 8s Ts 3s 9s Ts 7s",
        "plays": "split double stand",
        "side_bets": [{"perfect-pairs": 1}],
        "expect": {
            "net_cents": [5500],
            "outcomes": [["win", "win"]],
            "cards_used": 8,
            "side_bets": [{"perfect-pairs": {"line": "Perfect pair", "net_cents": 2500}}],
        },
    }
)


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "house.db")
    return request.getfixturevalue("postgres").new_database()


@contextmanager
def writing(database):
    engine = open_engine(database_url(database))
    with engine.begin() as connection:
        yield connection
    engine.dispose()


def add_player(connection, name, record=RECORD, paid=((0, 5500),), off_by=0):
    """An account with a stake and one round, all named `name`."""
    balance = 1000 + sum(cents for _, cents in paid) + off_by
    account = {"id": name, "name": name, "balance_cents": balance, "created_at": 0}
    connection.execute(insert(accounts), account)
    connection.execute(
        insert(rounds), {"id": name, "table_id": "t", "played_at": 0, "record": record}
    )
    entry = insert(entries).values(account_id=name, created_at=0)
    connection.execute(entry.values(kind="stake", amount_cents=1000))
    for position, cents in paid:
        connection.execute(
            entry.values(kind="round", amount_cents=cents, round_id=name, position=position)
        )


def check(database):
    done = CliRunner().invoke(app, ["ledger", "check", "--json", "--database", database])
    return done.exit_code, json.loads(done.stdout)


def test_a_sound_ledger_passes_and_says_which_side_bets_it_took_as_stored(database):
    returned = RECORD.replace('"Perfect pair"', "null").replace("2500", "0").replace("5500", "3000")
    with writing(database) as connection:
        add_player(connection, "judged")
        add_player(connection, "uninstalled", RECORD.replace("perfect-pairs", "gone"))
        add_player(connection, "returned", returned, [(0, 3000)])
    counts = {"accounts": 3, "entries": 6, "rounds": 3, "rounds_as_stored": 0}
    side_bets = {"side_bets_judged": 1, "side_bets_as_stored": 2}
    assert check(database) == (0, {"ok": True, "faults": [], **counts, **side_bets})


OVERPAID = RECORD.replace("5500", "5600")
TWO_BOXES = json.dumps(
    {
        "bets": [10, 10],
        "cards": "T T 9 T T 9",
        "plays": "stand stand",
        "expect": {"net_cents": [1000, 1000], "outcomes": [["win"], ["win"]], "cards_used": 6},
    }
)
OWNED = TWO_BOXES.replace('"cards"', '"owners": [0, 0], "cards"')
TAMPERINGS = {
    "two seats": ({"record": TWO_BOXES, "paid": [(0, 1000), (1, 1000)]}, "has 2 entries"),
    "one box unpaid": ({"record": OWNED, "paid": [(0, 1000)]}, "position 1 is a person's box"),
    "balance": ({"off_by": 1}, "the balance is 6501 cents, but its entries come to 6500"),
    "entry": ({"paid": [(0, 5501)]}, "is 5501 cents, but that seat's net is 5500"),
    "twice": ({"paid": [(0, 5500)] * 2}, "position 0 has 2 entries"),
    "unpaid": ({"paid": []}, "it has no entry"),
    "position": ({"paid": [(-1, 5500)]}, "where nobody bet"),
    "result": ({"record": OVERPAID, "paid": [(0, 5600)]}, "replays to net_cents [5500]"),
    "cards": ({"record": RECORD.replace("7s", "5s")}, "replays to outcomes"),
    "plays": ({"record": RECORD.replace(" stand", "")}, "does not replay: too few plays"),
    "side": (
        {"record": OVERPAID.replace("2500", "2600"), "paid": [(0, 5600)]},
        "the side bet perfect-pairs at position 0 replays to",
    ),
    "torn": ({"record": RECORD[:40]}, "malformed"),
    "list": ({"record": "[]"}, "malformed"),
    "no-result": ({"record": RECORD.replace("expect", "note")}, "malformed"),
}


def test_each_tampering_is_named(database):
    with writing(database) as connection:
        add_player(connection, "honest")
        for name, (change, _) in TAMPERINGS.items():
            add_player(connection, name, **change)
        for kind in ("gift", "round"):
            stray = {"account_id": "honest", "kind": kind, "amount_cents": 0, "created_at": 0}
            connection.execute(insert(entries), stray)
    status, report = check(database)
    assert (status, report["ok"]) == (1, False)
    for name, (_, words) in TAMPERINGS.items():
        assert any(f" {name}: " in fault and words in fault for fault in report["faults"]), name
    assert sum(fault.startswith("entry ") for fault in report["faults"]) == 2
    assert not any("honest" in fault for fault in report["faults"])


def test_a_snapshot_does_not_see_later_writes(database):
    with writing(database) as connection:
        add_player(connection, "early")
    with snapshot(database) as before:
        with writing(database) as connection:
            connection.execute(update(accounts).values(balance_cents=1))
        assert list(Audit(before, Registry()).faults()) == []
    assert check(database)[0] == 1


def test_a_backup_under_play_passes_the_check_and_serves(database, tmp_path):
    copy = tmp_path / "copy.db"
    backup = ["ledger", "backup", str(copy), "--json"]
    with Server(tmp_path, CONFIG, database=database) as server:
        crowd = Crowd(server)
        with crowd.playing():
            crowd.wait_for_rounds(3)
            done = CliRunner().invoke(app, [*backup, "--database", database])
            assert check(database)[0] == 0
        crowd.reconcile()
    assert crowd.faults == []
    status, report = check(str(copy))
    assert status == 0
    assert report["rounds"] == json.loads(done.stdout)["rounds"] >= 6
    assert copy.stat().st_mode & 0o777 == 0o600
    session = crowd.players[0].session
    with snapshot(str(copy)) as connection:
        assert {"nodes", "leases", "seats"} <= set(inspect(connection).get_table_names())
        for name in ("nodes", "leases", "seats"):
            assert connection.scalar(text(f"SELECT count(*) FROM {name}")) == 0
        balances = dict(connection.execute(text("SELECT id, balance_cents FROM accounts")).all())
    with Server(tmp_path, CONFIG, database=str(copy)) as server:
        assert balance_of(server, session) == balances[session["player_id"]]
        crowd = Crowd(server)
        with crowd.playing():
            crowd.wait_for_rounds(1)
        crowd.reconcile()
    assert crowd.faults == []


def test_a_backup_never_overwrites_and_leaves_nothing_when_it_fails(tmp_path):
    database, folder = str(tmp_path / "house.db"), tmp_path / "backups"
    with writing(database) as connection:
        connection.execute(text("DROP TABLE private_tables"))
    with pytest.raises(CharlieError, match="cannot write"):
        back_up(database, folder / "copy.db")
    folder.mkdir()
    (folder / "old.db").write_text("precious")
    with pytest.raises(CharlieError, match="never overwrites"):
        back_up(database, folder / "old.db")
    with pytest.raises(CharlieError, match="no such table"):
        back_up(database, folder / "copy.db")
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"old.db": "precious"}


def test_a_missing_database_is_an_error_and_is_not_created(tmp_path):
    absent = str(tmp_path / "absent" / "house.db")
    done = ledger_command("check", "--database", absent)
    assert (done.returncode, done.stdout) == (2, "")
    assert "there is no database at" in done.stderr
    with pytest.raises(CharlieError, match="there is no database at"):
        back_up(absent, tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == []


def test_what_is_not_a_known_ledger_is_refused(tmp_path, postgres):
    (tmp_path / "notes.db").write_text("These are not the pages of a database.\n" * 9)
    with closing(sqlite3.connect(tmp_path / "newer.db")) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '999' AS version_num")
    causes = {
        postgres.new_database(): "holds no ledger",
        postgres.new_database() + "_absent": "does not exist",
        str(tmp_path / "notes.db"): "not a database",
        str(tmp_path / "newer.db"): "newer Charlie",
    }
    for location, cause in causes.items():
        with pytest.raises(CharlieError, match=cause), snapshot(location):
            pass
