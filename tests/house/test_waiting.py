"""Whom the deal waits for, and what becomes of a seat as its player comes, goes or registers."""

import pytest

from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

WIN = "T 9 K 8"
WAYS_BACK = ("away", "bet", "late-bet", "reconnect")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = NO_RATE_LIMITS
    config += "".join(table(name, WIN, bet_seconds=0.2) for name in ("idle", "gone", *WAYS_BACK))
    config += "".join(
        table(name, WIN, bet_seconds=3600) for name in ("asked", "left", "logged-out", "named")
    )
    with Server(tmp_path_factory.mktemp("waiting"), config) as running:
        yield running


def finish_round(player):
    player.play("stand")
    player.until("betting_opened")


def bet_is_dealt_at_once(player):
    """The refusal of a second hello marks the point at which the Dealer next waits."""
    player.bet()
    player.until("bet_placed", seat=player.seat)
    heard = len(player.heard)
    player.refusal("hello")
    return any(message["type"] == "round_started" for message in player.heard[heard:])


@pytest.mark.parametrize("table_id", ["idle", "gone"])
def test_the_deal_waits_only_once_for_someone_who_does_not_bet(server, table_id):
    ann, bob = Client.seated(server, table_id), Client.seated(server, table_id)
    if table_id == "gone":
        bob.close()
    ann.bet()
    ann.until("away", seat=bob.seat, away=True)
    finish_round(ann)
    assert bet_is_dealt_at_once(ann)


@pytest.mark.parametrize("way", WAYS_BACK)
def test_a_seat_that_missed_a_bet_is_away_until_its_player_is_back(server, way):
    ann, bob = Client.seated(server, way), Client.seated(server, way)
    ann.bet()
    turn = ann.my_turn()
    assert Client(server, way).snapshot["state"]["seats"][bob.seat]["away"]
    if way == "away":
        bob.send("away", away=False)
    elif way == "late-bet":
        assert bob.refusal("bet", chips=10)["code"] == "bad_bet"
    elif way == "reconnect":
        bob = Client(server, way, bob.session)
    ann.answer(turn, "stand")
    ann.until("betting_opened")
    if way == "bet":
        bob.bet()
    while not ann.all_of("away", seat=bob.seat, away=False):
        ann.next()
    assert [m["away"] for m in ann.all_of("away", seat=bob.seat)] == [True, False]


def test_going_away_withdraws_a_bet_and_outlasts_rounds_and_reconnections(server):
    ann, bob = Client.seated(server, "asked"), Client.seated(server, "asked")
    bob.bet()
    bob.send("away", away=True)
    ann.until("away", away=True)
    bob = Client(server, "asked", bob.session)
    assert bob.snapshot["seconds_left"] is None
    for _ in range(2):
        ann.bet()
        assert [hand["seat"] for hand in ann.until("round_started")["hands"]] == [ann.seat]
        finish_round(ann)
    assert bob.balance() == 100_000
    bob.send("away", away=False)
    ann.until("away", away=False)
    assert not bet_is_dealt_at_once(ann)


@pytest.mark.parametrize("how", ["left", "logged-out"])
def test_autoplay_ends_with_the_round_in_which_its_player_goes(server, how):
    ann, bob = Client.seated(server, how), Client.seated(server, how)
    ann.send("autoplay", bot="basic")
    bob.until("bet_placed", seat=ann.seat)
    if how == "left":
        ann.close()
    else:
        server.http.delete("/sessions/current", headers=bearer(ann.session)).raise_for_status()
        assert ann.until("error")["code"] == "bad_token"
    bob.bet()
    finish_round(bob)
    assert bob.all_of("played", seat=ann.seat)
    assert bob.until("autoplay", "bet_placed", seat=ann.seat).items() >= {"bot": None}.items()
    bob.bet()
    assert [hand["seat"] for hand in bob.until("round_started")["hands"]] == [bob.seat]


def test_a_seat_takes_the_name_that_its_guest_registers(server):
    guest, watcher = Client.seated(server, "named"), Client(server, "named")
    guest.bet()
    guest.my_turn()
    body = {"name": "Ann", "password": "correct horse"}
    server.http.post("/accounts", json=body, headers=bearer(guest.session)).raise_for_status()
    watcher.until("renamed", seat=guest.seat, name="Ann")
    assert Client(server, "named").snapshot["state"]["seats"][0]["name"] == "Ann"


def private_table_of_six_bots(server):
    body = {"bots": ["dealer"] * 6, "pace": 0, "bet_seconds": 300}
    reply = server.http.post("/tables", json=body, headers=bearer(new_guest(server)))
    return reply.raise_for_status().json()["id"]


def test_bots_give_way_to_friends_until_only_people_fill_a_private_table(server):
    table_id = private_table_of_six_bots(server)
    people = [Client.seated(server, table_id) for _ in range(7)]
    assert sorted(person.seat for person in people) == list(range(7))
    assert Client(server, table_id, new_guest(server)).refusal("sit")["code"] == "table_full"


def test_a_bot_plays_its_hand_out_before_it_gives_way(server):
    table_id = private_table_of_six_bots(server)
    owner, friend = Client.seated(server, table_id), Client(server, table_id, new_guest(server))
    # A blackjack may end a round before the owner has a turn in which to hold it open.
    while (message := owner.until("turn", "betting_opened")).get("seat") != owner.seat:
        if message["type"] == "betting_opened":
            owner.bet()
    assert friend.refusal("sit")["code"] == "unavailable"
    owner.send("autoplay", bot="dealer")
    friend.until("round_ended")
    assert not friend.all_of("left")
    assert friend.until("left")["player_id"].startswith("bot-")
    friend.sit()
