"""A refused message names its cause, changes nothing, and leaves the clock alone."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import Client, new_guest, open_socket
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = '[house]\norigins = ["https://cards.example"]\n' + NO_RATE_LIMITS
    config += table("betting", side_bets=["super-seven"], max_bet=1000)
    config += table("playing", "T T 9 6 7 8", turn_seconds=600) + table("twice", "2 9 3 8 2 2")
    with Server(tmp_path_factory.mktemp("bad-input"), config) as running:
        yield running


@pytest.fixture(scope="module")
def bettor(server):
    return Client.seated(server, "betting")


@pytest.fixture(scope="module")
def in_play(server):
    first, second = Client.seated(server, "playing"), Client.seated(server, "playing")
    first.bet()
    second.bet()
    turn = first.my_turn()
    return first, second, turn, second.until("round_started")["hands"][1]["hand_id"]


def bet(**fields):
    return json.dumps({"type": "bet", **fields})


@pytest.mark.parametrize(
    ("frame", "code", "cause"),
    [
        ("{", "bad_message", "JSON"),
        ("[]", "bad_message", "object"),
        ("{}", "bad_message", "type"),
        ('{"type": "cheat"}', "bad_message", "cheat"),
        ('{"type": "hello"}', "bad_message", "once"),
        ('{"type": "\\ud800"}', "bad_message", "JSON"),
        ("[" * 2000, "bad_message", "JSON"),
        (b"\x00\x01", "bad_message", "binary"),
        (" " * 100_000, "bad_message", "too large"),
        (bet(), "bad_message", "chips"),
        (bet(chips=10, sidebets={}), "bad_message", "sidebets"),
        *((bet(chips=chips), "bad_bet", "5 to 1000") for chips in (-10, 0, 4, 1001, 10**30)),
        *((bet(chips=chips), "bad_bet", "integer") for chips in (10.5, "10", True, None)),
        (bet(chips=10, side_bets={"super-seven": -5}), "bad_bet", "super-seven"),
        (bet(chips=10, side_bets={"super-seven": 0.5}), "bad_bet", "super-seven"),
        (bet(chips=10, side_bets={"21+3": 5}), "bad_bet", "21+3"),
        (bet(chips=1000, side_bets={"super-seven": 1}), "insufficient_funds", "1,001"),
        ('{"type":"play","hand_id":1,"turn":1,"action":"hit"}', "not_your_turn", "turn"),
        ('{"type":"play","hand_id":1,"turn":1,"action":"fold"}', "bad_message", "action"),
        ('{"type":"advise","hand_id":1}', "not_your_turn", "turn"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_frame_is_refused(server, bettor, frame, code, cause):
    before = Client(server, "betting").snapshot
    bettor.socket.send(frame)
    error = bettor.until("error")
    assert error["code"] == code
    assert cause in error["message"]
    assert Client(server, "betting").snapshot == before


def test_wrong_plays_change_nothing_and_do_not_reset_the_clock(server, in_play):
    first, second, turn, second_hand = in_play
    before = Client(server, "playing").snapshot
    for player, hand_id, number, action, code in [
        (second, second_hand, turn["turn"], "hit", "not_your_turn"),
        (second, turn["hand_id"], turn["turn"], "hit", "not_your_turn"),
        (first, second_hand, turn["turn"], "hit", "not_your_turn"),
        (first, turn["hand_id"], turn["turn"] + 1, "hit", "stale_turn"),
        (first, turn["hand_id"], turn["turn"], "split", "illegal_action"),
        (first, turn["hand_id"], turn["turn"], "insure", "illegal_action"),
    ]:
        assert player.refusal("play", hand_id=hand_id, turn=number, action=action)["code"] == code
    assert second.refusal("advise", hand_id=turn["hand_id"])["code"] == "not_your_turn"
    after = Client(server, "playing").snapshot
    assert after["seq"] == before["seq"]
    assert after["seconds_left"] < before["seconds_left"]


def test_a_doubled_click_acts_once(server):
    player = Client.seated(server, "twice")
    player.bet()
    turn = player.my_turn()
    for action in ("hit", "stand"):
        player.answer(turn, action)
        player.answer(turn, action)
        assert player.until("error")["code"] == "stale_turn"
        turn = player.all_of("turn")[-1]
    if not player.all_of("round_ended"):
        player.until("round_ended")
    assert [m["action"] for m in player.all_of("played")] == ["hit", "stand"]


def test_only_a_seated_player_gives_orders(server):
    assert Client(server, "betting").refusal("sit")["code"] == "not_seated"
    standing = Client(server, "betting", new_guest(server))
    assert standing.refusal("bet", chips=10)["code"] == "not_seated"


@pytest.mark.parametrize(
    ("table_id", "message", "code"),
    [
        ("betting", {"type": "sit"}, "bad_message"),
        ("betting", {"type": "hello", "token": "made-up"}, "bad_token"),
        ("nowhere", None, "no_such_table"),
    ],
)
def test_a_bad_opening_is_named(server, table_id, message, code):
    with open_socket(server, table_id) as socket:
        if message:
            socket.send(json.dumps(message))
        assert json.loads(socket.recv(10))[0]["code"] == code


def test_a_huge_frame_closes_only_its_own_socket(server):
    client = Client(server, "betting")
    with pytest.raises(ConnectionClosed):
        client.socket.send("x" * (2 << 20))
        client.next()
    assert Client(server, "betting").snapshot["table"]["id"] == "betting"


@pytest.mark.parametrize("origin", ["https://evil.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, "betting", origin=origin)
    assert server.http.post("/guests", json={}, headers={"Origin": origin}).status_code == 403


def test_a_domain_pointed_at_loopback_is_foreign(server):
    headers = {"Origin": "http://evil.example", "Host": "evil.example"}
    assert server.http.post("/guests", json={}, headers=headers).status_code == 403


def test_our_own_and_configured_origins_are_served(server):
    for origin in (server.url, "https://cards.example"):
        open_socket(server, "betting", origin=origin).close()
        assert server.http.post("/guests", json={}, headers={"Origin": origin}).is_success


def test_rates_are_limited(tmp_path):
    config = "[limits]\nmessages_per_second = 0.01\nsignups_per_minute = 1\n" + table("main")
    with Server(tmp_path, config) as server:
        assert Client(server, "main", new_guest(server)).refusal("sit")["code"] == "rate_limited"
        assert server.http.post("/guests", json={}).status_code == 429
