"""Rounds at a live table, over real sockets."""

import json
import signal
import sqlite3
from contextlib import closing

import pytest
from jsonschema import validate

from charlie.api.schema import protocol_schema
from charlie.blackjack.game.records import result_of
from charlie.blackjack.simulator.replay import replay_record
from charlie.plugin.registry import Registry
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

WIN = "T 9 K 8"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = NO_RATE_LIMITS + "".join(
        [
            table("split", "8 6 8 T 3 9 T 7"),
            table("insurance", "T A 9 K"),
            table("secret", "Ts 9h 6c Qd 2s"),
            table("clock", WIN, turn_seconds=0.3),
            table("silent-insurance", "T A 9 K", turn_seconds=0.2),
            table("waiting", WIN, bet_seconds=0.2),
            table("companions", "T T T 9 K K K 8", bots=["b9", "n6"]),
            table("sides", "7s 9 7s 8", side_bets=["super-seven", "perfect-pairs", "exactly-13"]),
            table("advice", "6 5 5 T T T"),
            table("no-advisor", WIN, advisor=""),
            table("broke", "T T 8 K", max_bet=1000),
            table("short", "6 5 5 T T T", max_bet=1000),
            table("real", bots=["random", "dealer"], side_bets=["21+3"], preset="vegas"),
        ]
    )
    with Server(tmp_path_factory.mktemp("rounds"), config) as running:
        yield running


def query(server, sql, *values):
    with closing(sqlite3.connect(server.folder / "charlie.db")) as database:
        return database.execute(sql, values).fetchall()


def test_a_split_and_a_double_are_addressed_by_hand_id_and_paid(server):
    player = Client.seated(server, "split")
    player.bet(10)
    player.play("split", "double", "stand")
    player.until("round_ended")
    [split] = player.all_of("hand_split")
    assert [(m["hand_id"], m["net_cents"]) for m in player.all_of("hand_settled")] == [
        (split["hand_id"], 2000),
        (split["new_hand_id"], 1000),
    ]
    assert player.balance() == 103_000
    numbers = [m["seq"] for m in player.heard]
    assert numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def test_insurance_settles_apart_from_the_hand(server):
    player = Client.seated(server, "insurance")
    player.bet(5)
    player.play("insure")
    assert player.until("hand_settled")["net_cents"] == -500
    assert player.until("insurance_settled")["net_cents"] == 500


def test_nobody_hears_the_hole_card_before_the_reveal(server):
    spectator = Client(server, "secret")
    player = Client.seated(server, "secret")
    player.bet()
    turn = player.my_turn()
    player.send("advise", hand_id=turn["hand_id"])
    player.until("advice")
    spectator.until("turn")
    rejoined = Client(server, "secret", player.session)
    assert rejoined.snapshot["state"]["dealer"]["cards"] == ["9h", None]
    assert '"Qd"' not in json.dumps([player.heard, spectator.heard, rejoined.heard])
    rejoined.answer(turn, "stand")
    assert spectator.until("hole_revealed")["card"] == "Qd"


@pytest.mark.parametrize(
    ("table_id", "action"), [("clock", "stand"), ("silent-insurance", "decline")]
)
def test_silence_stands_or_declines(server, table_id, action):
    player = Client.seated(server, table_id)
    player.bet()
    assert player.until("played")["action"] == action


def test_the_deal_does_not_wait_for_ever_for_a_bet(server):
    player, idler = Client.seated(server, "waiting"), Client.seated(server, "waiting")
    player.bet()
    assert [hand["seat"] for hand in idler.until("round_started")["hands"]] == [player.seat]


def test_bots_flank_the_first_player_and_join_only_a_persons_round(server):
    player = Client.seated(server, "companions")
    state = player.snapshot["state"]
    assert (state["phase"], state["round"]) == ("idle", 0)
    assert {seat["seat"]: seat["name"] for seat in state["seats"]} == {0: "b9", 2: "n6"}
    assert player.seat == 1
    player.bet()
    player.play("stand")
    player.until("round_ended")
    assert [m["outcome"] for m in player.all_of("hand_settled")] == ["win"] * 3


def test_side_bets_pay_their_line(server):
    player = Client.seated(server, "sides")
    player.bet(10, **{"super-seven": 5, "perfect-pairs": 1, "exactly-13": 2})
    player.play("stand")
    player.until("round_ended")
    nets = {m["name"]: m["net_cents"] for m in player.all_of("side_bet_settled")}
    assert nets == {"super-seven": 1500, "perfect-pairs": 2500, "exactly-13": -200}
    assert player.balance() == 100_000 - 1000 + 3800


@pytest.mark.parametrize(
    ("table_id", "chips", "action"),
    [("advice", 10, "double"), ("short", 600, "hit"), ("no-advisor", 10, None)],
)
def test_advice_is_affordable_and_private(server, table_id, chips, action):
    spectator = Client(server, table_id)
    player = Client.seated(server, table_id)
    player.bet(chips)
    turn = player.my_turn()
    player.send("advise", hand_id=turn["hand_id"])
    assert player.until("advice")["action"] == action
    player.answer(turn, "stand")
    spectator.until("round_ended")
    assert not spectator.all_of("advice")


def test_only_a_broke_player_takes_a_fresh_stake_and_it_is_recorded(server):
    player = Client.seated(server, "broke")
    headers = bearer(player.session)
    assert server.http.post("/me/restake", headers=headers).status_code == 409
    player.bet(998)
    player.play("stand")
    player.until("betting_opened")
    assert player.refusal("bet", chips=5)["code"] == "insufficient_funds"
    assert server.http.get("/me", headers=headers).json()["broke"]
    assert server.http.post("/me/restake", headers=headers).json()["balance_cents"] == 100_000
    assert player.until("restaked")["balance_cents"] == 100_000
    sql = "SELECT kind, amount_cents FROM entries WHERE account_id = ? ORDER BY id"
    assert query(server, sql, player.session["player_id"]) == [
        ("stake", 100_000),
        ("round", -99_800),
        ("restake", 99_800),
    ]


def test_real_rounds_add_up_replay_and_match_the_schema(server):
    player = Client.seated(server, "real")
    for _ in range(40):
        player.bet(5, **{"21+3": 1})
        while (message := player.until("turn", "round_ended"))["type"] == "turn":
            if message["seat"] == player.seat:
                player.answer(message, message["actions"][-1])
    mine = [m for m in player.heard if m["type"].endswith("_settled") and m["seat"] == player.seat]
    assert player.balance() == 100_000 + sum(m["net_cents"] for m in mine)
    records = [
        json.loads(text)
        for (text,) in query(server, "SELECT record FROM rounds WHERE table_id = 'real'")
    ]
    registry = Registry.discover()
    assert len(records) == 40
    assert all(any(record["expect"].pop("side_bets")) for record in records)
    assert [result_of(replay_record(r, registry)) for r in records] == [
        r["expect"] for r in records
    ]
    one_of_each = {m["type"]: m for m in player.heard}
    validate([*one_of_each.values(), Client(server, "real").snapshot], protocol_schema())


def test_a_crash_keeps_announced_results_and_voids_the_open_round(tmp_path):
    with Server(tmp_path, table("main", WIN)) as server:
        player = Client.seated(server, "main")
        private = server.http.post("/tables", headers=bearer(player.session), json={}).json()
        player.bet(10)
        player.play("stand")
        player.until("round_ended")
        player.bet(100)
        player.my_turn()
        server.restart(signal.SIGKILL)
        assert player.balance() == 101_000
        assert Client(server, private["id"], new_guest(server)).snapshot["table"]["private"]
