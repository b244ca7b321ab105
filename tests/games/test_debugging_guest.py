"""The bots of a guest game get the same help as blackjack's."""

import json

import pytest

from charlie.cli.bot import _watched_bot
from tests.support.reloading import ReloadingServer, play_remotely
from tests.support.tables import table

pytestmark = pytest.mark.usefixtures("installed")

BOT = """
import random
from charlie import games

class Mine(games.GameBot):
    def play(self, turn):
        {}
"""
CALLS = "return 'call' if 'call' in turn.actions else 'check'"


def test_the_check_explains_first_mistakes(command, tmp_path):
    (tmp_path / "mine.py").write_text(BOT.format("random.choice(turn.actions)"))
    _, out, _ = command("plugins", "check", "mine.py", "--game", "three-card", "--json")
    messages = " ".join(each["message"] for each in json.loads(out)["findings"])
    assert "without a `return`" in messages
    assert "`turn.random`" in messages


def test_the_house_and_a_remote_bot_both_reload(site, tmp_path):
    seated, remote = tmp_path / "seated.py", tmp_path / "remote.py"
    for file in (seated, remote):
        file.write_text(BOT.format(CALLS))
    watched, faults = _watched_bot(str(remote), "three-card", print)[0], []

    def edit(summary):
        faults.append(summary.faults)
        seated.write_text(BOT.format("raise ValueError('the new code')"))
        remote.write_text(BOT.format("pass"))

    config = table("main", game="three-card", bots=["seated.py"])
    with ReloadingServer(tmp_path, config, env={"PYTHONPATH": str(site)}) as house:
        assert play_remotely(house, "main", watched, 6, edit).rounds == 6
        house.wait_for_log("the new code")
        house.wait_for_log("waits for an edit")
    assert faults[0] == 0 < faults[-1]


def test_the_record_ends_with_the_round_that_failed(command, tmp_path):
    fails_late = f"self.turns = getattr(self, 'turns', 0) + 1; assert self.turns < 3; {CALLS}"
    (tmp_path / "mine.py").write_text(BOT.format(fails_late))
    bots = ("--bot", "mine.py", "--bot", "caller", "--record", "rounds.jsonl")
    status, _, err = command("simulate", "--game", "three-card", *bots)
    records = list(map(json.loads, (tmp_path / "rounds.jsonl").read_text().splitlines()))
    assert (status, len(records)) == (2, 3)
    assert "failed in round 3" in records[-1]["note"] in err
    _, out, _ = command("replay", "rounds.jsonl")
    assert list(map(json.loads, out.splitlines())) == [each["expect"] for each in records]
