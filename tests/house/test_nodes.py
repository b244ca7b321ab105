"""Two nodes on one PostgreSQL are one house."""

import time

import pytest

from tests.support.client import Client, bearer, new_guest
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table
from tests.support.tournaments import Tournament, play_round

CONFIG = NO_RATE_LIMITS + "private_tables_per_player = 2\n" + table("main", "T T 9 K K 8")
CONFIG += table("broke", "T T 8 K", max_bet=1000) + table("small", bots=["dealer"] * 6)


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """The first owns the configured tables."""
    with Postgres() as postgres:
        url = postgres.new_database()
        folders = [tmp_path_factory.mktemp("node") for _ in range(2)]
        with (
            Server(folders[0], CONFIG, database=url) as a,
            Server(folders[1], CONFIG, database=url) as b,
        ):
            yield a, b


def lobby_of(node):
    return {info["id"]: info for info in node.http.get("/tables").json()["tables"]}


def test_players_at_either_node_share_a_table_and_the_ledger(nodes):
    near, far = (Client.seated(node, "main") for node in nodes)
    far.socket.send(b"binary")
    assert far.until("error")["code"] == "bad_message"
    near.bet()
    far.bet()
    for player in (near, far):
        player.play("stand")
    far.until("round_ended")
    me = nodes[1].http.get("/me", headers=bearer(far.session)).json()
    assert (me["balance_cents"], me["table_id"]) == (near.balance(), "main")
    assert nodes[1].http.get("/tables/main/chart").json()["hard"]["16"]["T"] == "H"


def test_a_private_table_is_reached_through_any_node_and_a_player_opens_only_so_many(nodes):
    headers = bearer(new_guest(nodes[0]))
    answers = [nodes[1].http.post("/tables", json={}, headers=headers) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    table_id = answers[0].json()["id"]
    Client.seated(nodes[0], table_id)
    assert nodes[1].http.get(f"/tables/{table_id}").json()["players"] == 1
    assert table_id not in lobby_of(nodes[0])


def test_the_lobby_shows_another_nodes_overflow(nodes):
    Client.seated(nodes[1], "small")
    deadline = time.monotonic() + 20
    while "small-2" not in lobby_of(nodes[1]):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert list(lobby_of(nodes[1])) == ["main", "broke", "small", "small-2"]


def test_a_fresh_stake_through_another_node_reaches_the_table(nodes):
    player = Client.seated(nodes[1], "broke")
    player.bet(1000)
    player.play("stand")
    player.until("betting_opened")
    assert nodes[1].http.post("/me/restake", headers=bearer(player.session)).is_success
    assert player.until("restaked")["balance_cents"] == 100_000


def test_a_tournament_spans_the_nodes(nodes):
    cup = Tournament(nodes[0], rounds=6, seed=3)
    players = [cup.enter("Near"), Tournament.existing(nodes[1], cup.id).enter("Far")]
    cup.post("start")
    for player in players:
        player.until("resumed")
    near, far = ([play_round(player, hits=1) for _ in range(6)] for player in players)
    assert near == far
    cup.wait_until(lambda status: status["graded"])
    first, second = cup.status(race=True)["standings"]
    assert first["rank"] == second["rank"] == 1
    assert [number for number, _ in first["race"]] == [0, 5, 6]
