"""Sitting, leaving and coming back."""

import pytest

from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

WIN = "T 9 K 8"
TABLES = ("resume", "one", "other", "moved-from", "moved-to", "leave", "late", "withdraw")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = NO_RATE_LIMITS + "".join(table(table_id, WIN) for table_id in TABLES)
    config += table("small", bots=["dealer"] * 6, preset="vegas")
    with Server(tmp_path_factory.mktemp("seats"), config) as running:
        yield running


def test_a_second_tab_resumes_the_hand_and_alone_may_act(server):
    first = Client.seated(server, "resume")
    first.bet()
    turn = first.my_turn()
    second = Client(server, "resume", first.session)
    state = second.snapshot["state"]
    assert second.seat == first.seat
    assert state["seats"][0]["hands"][0]["cards"] == ["Ts", "Ks"]
    assert state["turn"]["turn"] == turn["turn"]
    first.until("superseded")
    first.answer(turn, "hit")
    assert first.until("error")["code"] == "superseded"
    first.close()
    second.answer(turn, "stand")
    assert second.until("hand_settled")["outcome"] == "win"


def test_an_account_holds_one_seat(server):
    player = Client.seated(server, "one")
    assert player.refusal("sit")["code"] == "already_seated"
    elsewhere = Client(server, "other", player.session)
    assert elsewhere.refusal("sit")["table_id"] == "one"
    player.send("leave")
    player.until("left")
    elsewhere.sit()
    assert server.http.get("/me", headers=bearer(player.session)).json()["table_id"] == "other"


def test_a_seat_without_a_connection_or_a_bet_gives_way(server):
    spectator = Client(server, "moved-from")
    player = Client.seated(server, "moved-from")
    player.close()
    Client(server, "moved-to", player.session).sit()
    assert spectator.until("left")["player_id"] == player.session["player_id"]


def test_leaving_in_a_round_stands_and_settles_first(server):
    player = Client.seated(server, "leave")
    player.bet()
    player.my_turn()
    player.send("leave")
    player.until("left")
    assert player.all_of("hand_settled", outcome="win")
    assert player.balance() == 101_000


def test_sitting_in_a_round_is_for_the_next(server):
    first = Client.seated(server, "late")
    first.bet()
    turn = first.my_turn()
    second = Client.seated(server, "late")
    assert second.refusal("bet", chips=10)["code"] == "bad_bet"
    first.answer(turn, "stand")
    for player in (first, second):
        player.until("betting_opened")
        player.bet()
    assert len(second.until("round_started")["hands"]) == 2


def test_leaving_withdraws_a_bet_and_stops_its_clock(server):
    leaver, stayer = Client.seated(server, "withdraw"), Client.seated(server, "withdraw")
    leaver.bet()
    leaver.send("leave")
    stayer.until("left")
    assert Client(server, "withdraw").snapshot["seconds_left"] is None
    assert leaver.balance() == 100_000


def test_a_full_table_opens_another_like_it(server):
    Client.seated(server, "small")
    refusal = Client(server, "small", new_guest(server)).refusal("sit")
    assert (refusal["code"], refusal["table_id"]) == ("table_full", "small-2")
    lobby = {info["id"]: info for info in server.http.get("/tables").json()["tables"]}
    assert (lobby["small"]["free_seats"], lobby["small-2"]["free_seats"]) == (0, 1)
    assert lobby["small-2"]["rules"] == lobby["small"]["rules"]
    assert "small-3" not in lobby


def test_an_abandoned_seat_is_freed(tmp_path):
    with Server(tmp_path, "[house]\naway_seconds = 0.1\n" + table("main")) as server:
        spectator = Client(server, "main")
        player = Client.seated(server, "main")
        player.close()
        assert spectator.until("left")["seat"] == player.seat
