"""Plugins that misbehave at a live table."""

import subprocess
import sys

import pytest

from tests.support.client import Client
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

PLUGINS = """
import os
import sys
import time

import charlie


class Raises(charlie.Bot):
    def play(self, turn):
        raise RuntimeError("no idea")


class Exits(charlie.Bot):
    def play(self, turn):
        sys.exit(3)


class Dies(charlie.Bot):
    def play(self, turn):
        os._exit(1)


class Illegal(charlie.Bot):
    def play(self, turn):
        return charlie.Action.SURRENDER


class Sleeps(charlie.Bot):
    def play(self, turn):
        time.sleep(600)


class Overbets(Illegal):
    def bet(self, betting):
        return 10**6


class Unbuildable(Illegal):
    def __init__(self):
        raise ValueError("missing part")


class Progressive(charlie.Bot):
    def __init__(self):
        self.rounds = 0

    def observe(self, event):
        self.rounds += event.type == "round_ended"

    def bet(self, betting):
        return betting.min_bet + self.rounds

    def play(self, turn):
        return charlie.Action.STAND


class Wobbly(charlie.SideBet):
    view = charlie.SideBetView("Wobbly", {"Anything": "2:1"}, module="export default () => {};")

    def winning_line(self, round):
        raise RuntimeError("cannot tell")


class Jams(charlie.Shoe):
    draws = 0

    def shuffle(self, cards, rules, random):
        pass

    def draw(self):
        self.draws += 1
        if self.draws == 3:
            raise RuntimeError("jammed")
        return charlie.Card("T")

    def wants_shuffle(self):
        return False


class Stuck(Jams):
    def draw(self):
        while True:
            pass


class Endless(Wobbly):
    def winning_line(self, round):
        while True:
            pass
"""
CARDS = "T T 9 6 K 8"
FAULTY_BOTS = {
    "Raises": "no idea",
    "Exits": "SystemExit",
    "Dies": "exit status 1",
    "Illegal": "surrender is not on offer",
    "Sleeps": "no answer within",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    (folder / "plugins.py").write_text(PLUGINS)
    config = NO_RATE_LIMITS + "".join(
        [
            *(
                table(name, CARDS, bots=[f"plugins.py:{name}"], turn_seconds=1.5)
                for name in FAULTY_BOTS
            ),
            table("overbets", "T 9 K 8", bots=["plugins.py:Overbets"]),
            table("without", bots=["plugins.py:Unbuildable", "nobody", "b9"]),
            table("advisor", "T 9 K 8", advisor="plugins.py:Raises"),
            table("wobbly", "T 9 K 8", side_bets=["plugins.py:Wobbly"]),
            table("stuck", shoe="plugins.py:Stuck", turn_seconds=2),
            table("endless", "T 9 K 8", side_bets=["plugins.py:Endless"], turn_seconds=2),
            table("healthy", "T 9 K 8"),
            table("unseated", CARDS, bots=["plugins.py:Dies"]),
            table("jams", shoe="plugins.py:Jams"),
            table("left", CARDS, bots=["plugins.py:Progressive"]),
            table("right", CARDS, bots=["plugins.py:Progressive"]),
        ]
    )
    with Server(folder, config) as running:
        yield running


def win_a_round(player):
    player.bet()
    player.play("stand")
    player.until("round_ended")


@pytest.mark.parametrize(("name", "logged"), FAULTY_BOTS.items())
def test_a_failing_bot_stands_and_is_logged(server, name, logged):
    player = Client.seated(server, name)
    win_a_round(player)
    assert [m["action"] for m in player.all_of("played", seat=0)] == ["stand"]
    assert player.balance() == 101_000
    server.wait_for_log(logged)


def test_a_bot_is_unseated_after_three_faults(server):
    player = Client.seated(server, "unseated")
    for _ in range(3):
        win_a_round(player)
    assert player.until("left")["seat"] == 0
    assert server.http.get("/tables/unseated").json()["bots"] == []
    server.wait_for_log("unseated after 3 faults")


def test_a_stuck_shoe_or_side_bet_holds_up_no_other_table(server):
    stuck, endless, healthy = (
        Client.seated(server, name) for name in ("stuck", "endless", "healthy")
    )
    stuck.bet()
    endless.bet(10, Endless=5)
    endless.play("stand")
    win_a_round(healthy)
    stuck.until("round_voided")
    assert endless.until("side_bet_settled")["net_cents"] == 0


def test_a_bot_with_a_bad_bet_sits_out(server):
    player = Client.seated(server, "overbets")
    win_a_round(player)
    assert not player.all_of("bet_placed", seat=0)
    server.wait_for_log("bets here run from 5 to 500")


def test_a_table_runs_without_plugins_that_cannot_be_made(server):
    assert server.http.get("/tables/without").json()["bots"] == ["b9"]
    assert "missing part" in server.log
    assert "nobody" in server.log


def test_a_failing_advisor_has_no_advice(server):
    player = Client.seated(server, "advisor")
    player.bet()
    player.send("advise", hand_id=player.my_turn()["hand_id"])
    assert player.until("advice")["action"] is None


def test_a_failing_side_bet_returns_the_stake(server):
    player = Client.seated(server, "wobbly")
    player.bet(10, Wobbly=5)
    player.play("stand")
    assert player.until("side_bet_settled")["net_cents"] == 0
    assert player.balance() == 101_000


def test_a_side_bets_own_view_is_served_as_a_module(server):
    [info] = server.http.get("/tables/wobbly").json()["side_bets"]
    module = server.http.get(server.url + info["module"])
    assert module.text == "export default () => {};"
    assert module.headers["content-type"].startswith("text/javascript")


def test_a_failing_shoe_voids_the_round_and_the_table_goes_on(server):
    player = Client.seated(server, "jams")
    player.bet()
    player.until("round_voided")
    player.until("betting_opened")
    win_a_round(player)
    assert player.all_of("hand_settled", outcome="push")
    assert player.balance() == 100_000


def test_one_bot_class_at_two_tables_keeps_separate_state(server):
    left, right = Client.seated(server, "left"), Client.seated(server, "right")
    for player in (left, left, right, left):
        win_a_round(player)
    assert [m["chips"] for m in left.all_of("bet_placed", seat=0)] == [5, 6, 7]
    assert [m["chips"] for m in right.all_of("bet_placed", seat=0)] == [5]


def test_a_missing_shoe_is_a_start_up_error(tmp_path):
    (tmp_path / "charlie.toml").write_text(table("main", shoe="standrad"))
    command = [sys.executable, "-m", "charlie", "serve", "--port", "0", "--database", "x.db"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert "standrad" in result.stderr
    assert "Traceback" not in result.stderr
