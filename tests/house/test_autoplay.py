"""Autoplay, sitting out, and what the solver adds to a live table."""

import pytest

import charlie
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

WIN = "T 9 K 8"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = "[house]\nbankroll = 12\n" + NO_RATE_LIMITS
    config += "".join(
        table(name, WIN) for name in ("auto", "mid-hand", "refused", "pass", "prices")
    )
    config += table("back", WIN, pace=50, turn_seconds=600) + table("broke", "T T 8 K")
    with Server(tmp_path_factory.mktemp("autoplay"), config) as running:
        yield running


def test_a_bot_bets_and_plays_with_the_players_bankroll(server):
    player = Client.seated(server, "auto")
    player.send("autoplay", bot="basic")
    for _ in range(3):
        player.until("round_ended")
    assert Client(server, "auto").snapshot["state"]["seats"][0]["autoplay"] == "basic"
    assert player.balance() >= 1200 + 3 * 500


def test_a_bot_takes_over_in_the_middle_of_a_hand(server):
    player = Client.seated(server, "mid-hand")
    player.bet()
    player.my_turn()
    player.send("autoplay", bot="dealer")
    assert player.until("played")["action"] == "stand"


def test_the_seat_is_taken_back_while_the_bot_thinks(server):
    player = Client.seated(server, "back")
    player.bet(5)
    turn = player.my_turn()
    for bot in ("basic", None):
        player.send("autoplay", bot=bot)
        player.until("autoplay", bot=bot)
    player.answer(turn, "hit")
    assert player.until("played")["action"] == "hit"


def test_autoplay_ends_when_the_player_is_broke(server):
    player = Client.seated(server, "broke")
    player.send("autoplay", bot="basic")
    player.until("autoplay", bot=None)
    assert player.balance() == 200


@pytest.mark.parametrize("bot", ["nobody", "mine.py:Mine", "mine.csv"])
def test_only_an_installed_bot_is_handed_a_seat(server, bot):
    assert Client.seated(server, "refused").refusal("autoplay", bot=bot)["code"] == "bad_plugin"


def test_the_deal_does_not_wait_for_a_seat_that_sits_out(server):
    player, watcher = Client.seated(server, "pass"), Client.seated(server, "pass")
    watcher.send("sit_out")
    player.until("bet_placed", chips=0)
    player.bet()
    assert len(player.until("round_started")["hands"]) == 1


def test_the_solver_prices_the_advice_of_an_advisor_that_does_not(server):
    player = Client.seated(server, "prices")
    player.bet(5)
    player.send("advise", hand_id=player.my_turn()["hand_id"], prices=True)
    evs = player.until("advice")["evs"]
    assert evs["hit"] == pytest.approx(charlie.solve_hand("T K", "9").actions["hit"])


def test_a_table_has_the_edge_and_the_chart_of_its_own_rules(server):
    assert server.http.get("/tables/auto").json()["edge"] == pytest.approx(charlie.solve_edge())
    body = {"rules": {"decks": 2, "surrender": "late"}}
    info = server.http.post("/tables", json=body, headers=bearer(new_guest(server))).json()
    rules = charlie.Rules(**body["rules"])
    chart = server.http.get(f"/tables/{info['id']}/chart").json()
    assert chart == charlie.solve_chart(rules).to_dict()
    edge = server.http.get(f"/tables/{info['id']}").json()["edge"]
    assert edge == pytest.approx(charlie.solve_edge(rules))
