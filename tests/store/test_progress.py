"""An account's training in both databases: its limits, its backup and its purge."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from charlie.store import accounts, progress
from charlie.store.backup import back_up
from charlie.store.engine import open_engine
from charlie.store.location import database_url


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "house.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def begin(location):
    engine = open_engine(database_url(location))
    yield engine.execution_options(writing=True).begin
    engine.dispose()


def trained(db):
    account = accounts.create_guest(db, "Guest", 100).id
    progress.revise(db, account, progress.DRILLS, lambda _: "[1]")
    progress.add_mark(db, account, "first", "bet", False, 25)
    return account


def training(db, account):
    marks = progress.marks_since(db, account, 0)
    return progress.document(db, account, progress.DRILLS), [mark[:3] for mark in marks]


def test_changes_from_several_connections_all_count(begin):
    with begin() as db:
        account = accounts.create_guest(db, "Guest", 100).id

    def append(_):
        with begin() as db:
            progress.revise(db, account, progress.DRILLS, lambda stored: stored + "x")

    with ThreadPoolExecutor(4) as nodes:
        list(nodes.map(append, range(20)))
    with begin() as db:
        assert progress.document(db, account, progress.DRILLS) == "{}" + "x" * 20


def test_marks_are_kept_once_and_up_to_the_limit(begin, monkeypatch):
    monkeypatch.setattr(progress, "MOST_MARKS", 3)
    monkeypatch.setattr(progress, "now", iter(range(100)).__next__)
    with begin() as db:
        other, account = trained(db), trained(db)
        for number in (1, 2, 3, 4, 4):
            progress.add_mark(db, account, str(number), "true", True, number)
        assert sorted(mark.cost_cents for mark in progress.marks_since(db, account, 0)) == [2, 3, 4]
        assert training(db, other)[1] == [("bet", False, 25)]


def test_a_backup_holds_the_training(begin, location, tmp_path):
    with begin() as db:
        account = trained(db)
    back_up(location, tmp_path / "copy.db")
    copy = open_engine(database_url(str(tmp_path / "copy.db")))
    with copy.connect() as db:
        assert training(db, account) == ("[1]", [("bet", False, 25)])
    copy.dispose()


def test_only_a_guest_with_no_way_back_loses_it(begin):
    with begin() as db:
        guest, member = trained(db), trained(db)
        accounts.register(db, member, "Ann", "hash")
        first, last, _ = (accounts.open_session(db, each) for each in (guest, guest, member))
        accounts.close_sessions(db, member)
        accounts.delete_sessions(db, [accounts.digest_of(first)])
        assert training(db, guest) == training(db, member) == ("[1]", [("bet", False, 25)])
        accounts.delete_sessions(db, [accounts.digest_of(last)])
        assert training(db, guest) == ("{}", [])
