"""`--reload`: edits are picked up between rounds, and broken ones change nothing."""

import os
import py_compile
import sys
from operator import methodcaller

import pytest

from charlie.cli.bot import _watched_bot
from charlie.core.errors import CharlieError
from tests.support.client import Client
from tests.support.reloading import ReloadingServer, play_remotely
from tests.support.tables import table

# It bets one chip more for each card that it has heard of.
COUNTER = """
import charlie

class Counter(charlie.Bot):
    cards = 0

    def observe(self, event):
        self.cards += event.type == "card_dealt"

    def bet(self, betting):
        return {base} + self.cards

    def play(self, turn):
        return "stand"
"""
FAILS_TO_PREPARE = COUNTER.format(base=5) + "\n    def prepare(self, rules):\n        1 / 0\n"
SIDE_BET = """
import charlie

class Sure(charlie.SideBet):
    view = charlie.SideBetView("Sure", {{"Won": "{odds}:1"}})

    def winning_line(self, round):
        return "Won"
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "counter.py").write_text(COUNTER.format(base=100))
    return tmp_path / "counter.py"


def watch(spec):
    said = []
    return _watched_bot(str(spec), "blackjack", said.append)[0], said


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("def play(:", "SyntaxError"),
        ("import not_written", "not_written"),
        ("", "defines no subclass"),
        (FAILS_TO_PREPARE, "ZeroDivisionError: division by zero (counter.py, line"),
        (None, "no such file"),
    ],
)
def test_a_broken_edit_is_reported_once_and_its_repair_is_loaded(file, broken, cause):
    watched, said = watch(file)

    def newer():
        return watched.reloader.newer(methodcaller("prepare", None))

    assert newer() is None
    file.unlink() if broken is None else file.write_text(broken)
    assert (newer(), newer()) == (None, None)
    (message,) = said
    assert "Kept the old code" in message
    assert cause in message
    file.write_text(COUNTER.format(base=200))
    assert (newer().bet(None), watched.bot.bet(None), newer()) == (200, 100, None)


def test_a_helper_is_reloaded_though_its_size_and_time_are_the_same(file):
    helper = file.with_name("counters_base.py")
    helper.write_text("BASE = 100")
    file.write_text("from counters_base import BASE\n" + COUNTER.format(base="BASE"))
    watched, _ = watch(file)
    py_compile.compile(helper)
    saved = helper.stat()
    helper.write_text("BASE = 200")
    os.utime(helper, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert watched.reloader.newer().bet(None) == 200


def test_a_helper_that_is_written_after_its_import_is_found(file):
    watched, _ = watch(file)
    file.write_text("from late_helper import BASE\n" + COUNTER.format(base="BASE"))
    assert watched.reloader.newer() is None
    file.with_name("late_helper.py").write_text("BASE = 300")
    assert watched.reloader.newer().bet(None) == 300


def test_a_bundled_bot_has_nothing_to_watch():
    with pytest.raises(CharlieError, match="basic has none"):
        watch("basic")


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    (folder / "seated.py").write_text(COUNTER.format(base=100))
    (folder / "sure.py").write_text(SIDE_BET.format(odds=2))
    (folder / "unfinished.py").write_text("import charlie\nclass")
    config = table("seated", bots=["seated.py"], side_bets=["sure.py"])
    config += table("remote") + table("mended", bots=["unfinished.py"])
    with ReloadingServer(folder, config) as server:
        yield server


def play_a_round(person, **side_bets):
    """The bot's bet, and how many cards had been dealt before the round."""
    dealt, start = len(person.all_of("card_dealt")), len(person.heard)
    person.bet(**side_bets)
    while (message := person.until("turn", "round_ended"))["type"] == "turn":
        if message["seat"] == person.seat:
            person.answer(message, "stand" if "stand" in message["actions"] else "decline")
    person.until("betting_opened")
    bets = [m for m in person.heard[start:] if m["type"] == "bet_placed"]
    return next((m["chips"] for m in bets if m["seat"] != person.seat), None), dealt


def test_the_house_reloads_a_bot_with_its_count_and_a_side_bet(house):
    person, file = Client.seated(house, "seated"), house.folder / "seated.py"
    assert play_a_round(person, sure=5) == (100, 0)
    file.write_text(COUNTER.format(base=200))
    (house.folder / "sure.py").write_text(SIDE_BET.format(odds=3))
    chips, dealt = play_a_round(person, sure=5)
    assert chips == 200 + dealt > 200
    assert [m["net_cents"] for m in person.all_of("side_bet_settled")] == [1000, 1500]
    file.write_text(FAILS_TO_PREPARE)
    for _ in range(2):
        chips, dealt = play_a_round(person)
        assert chips == 200 + dealt
    assert house.log.count("Kept the old code of seated.py") == 1
    person.close()


def test_a_bot_that_starts_broken_joins_in_once_it_is_mended(house):
    person = Client.seated(house, "mended")
    assert play_a_round(person) == (None, 0)
    (house.folder / "unfinished.py").write_text(COUNTER.format(base=100))
    chips, dealt = play_a_round(person)
    assert chips == 100 + dealt
    person.close()


def test_a_remote_bot_is_reloaded_with_its_count(house, file):
    watched, said = watch(file)
    edits, totals = iter([COUNTER.format(base=200), "def play(:", "def play(:"]), []

    def edit(summary):
        totals.append(summary.bet_cents // 100)
        file.write_text(next(edits))

    assert play_remotely(house, "remote", watched, 3, edit).faults == 0
    first, second, third = totals[0], totals[1] - totals[0], totals[2] - totals[1]
    assert first == 100
    assert 204 <= second <= third - 4
    assert [message.split()[0] for message in said] == ["Reloaded", "Kept"]
