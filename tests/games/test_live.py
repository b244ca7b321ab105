"""The manual's game at a real house, over the wire protocol."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

SPY = """
from charlie import games

class Spy(games.GameBot):
    def observe(self, event):
        if event.type == "cards" and event.seat != 0:
            print("saw", event.cards)

    def play(self, turn):
        return "fold" if "fold" in turn.actions else "check"
"""
GAME = {"game": "three-card"}
CONFIG = NO_RATE_LIMITS + table("main")
CONFIG += "".join(table(name, **GAME) for name in ("secrets", "refusals", "stacks", "crash"))
CONFIG += table("bot", **GAME, bots=["caller"], advisor="bluffer:bluffs=0")
CONFIG += table("spy", **GAME, bots=["spy.py"]) + table("quick", **GAME, turn_seconds=0.2)


@pytest.fixture(scope="module")
def house(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("three-card-house")
    (folder / "spy.py").write_text(SPY)
    path = os.pathsep.join([str(site), os.environ.get("PYTHONPATH", "")]).rstrip(os.pathsep)
    with Server(folder, CONFIG, env={"PYTHONPATH": path}) as server:
        yield server


def decision(player):
    return player.until("decision", seat=player.seat)


def move(player, action, **amount):
    player.send("move", turn=decision(player)["turn"], action=action, **amount)


def two_players(house, table_id):
    """Both bet. In a table's first round the first of them acts first."""
    ann = Client.seated(house, table_id, "Ann")
    ann.bet(20)
    assert ann.until("bet_placed")["seconds_left"] is None, "no clock runs for a lone player"
    bob = Client.seated(house, table_id, "Bob")
    bob.bet(20)
    return ann, bob


def test_the_lobby_lists_other_games_only_when_asked(house):
    def ids(**query):
        return {each["id"] for each in house.http.get("/tables", params=query).json()["tables"]}

    assert ids() == ids(game="blackjack") == {"main"}
    assert ids(game="all") == ids(**GAME) | {"main"} > {"bot", "main"}
    listed = house.http.get("/tables/bot").json()
    assert (listed["title"], listed["seats"], listed["min_bet"]) == ("Three Card", 2, 20)
    assert house.http.get("/tables/bot/chart").status_code == 404


def test_a_folded_card_reaches_nobody_but_its_holder(house):
    watcher = Client(house, "secrets")
    ann, bob = two_players(house, "secrets")
    move(ann, "bet", cents=300)
    decision(bob)
    bob = Client(house, "secrets", bob.session)
    latecomer = Client(house, "secrets")
    hands = [seat["cards"] for seat in bob.snapshot["state"]["seats"]]
    assert hands[0] == [None] and hands[1][0] in "JQK"
    bob.send("move", turn=bob.snapshot["state"]["turn"]["turn"], action="fold")
    everyone = {ann: 1, bob: 1, watcher: 0, latecomer: 0}
    for client, faces in everyone.items():
        client.until("round_ended")
        assert sum(f'"{card}"' in json.dumps(client.heard) for card in "JQK") == faces
        numbers = [client.snapshot["seq"], *(m["seq"] for m in client.heard[1:])]
        assert numbers == list(range(numbers[0], numbers[-1] + 1))
    assert not any(each["actions"] for each in watcher.all_of("decision"))
    assert (ann.balance(), bob.balance()) == (100_100, 99_900)
    for route in ("rounds", "rounds.jsonl", "rounds.csv", "summary"):
        answer = house.http.get(f"/me/{route}", headers=bearer(ann.session))
        assert (answer.status_code, "three-card" in answer.text) == (200, False)


def test_a_refused_move_changes_nothing(house):
    ann, bob = two_players(house, "refusals")
    turn = decision(ann)["turn"]
    for wrong in ({"action": "call"}, {"action": "bet"}, {"action": "bet", "cents": 150}):
        assert ann.refusal("move", turn=turn, **wrong)["code"] == "illegal_action"
    assert ann.refusal("move", turn=turn + 1, action="check")["code"] == "stale_turn"
    assert ann.refusal("play", turn=turn, hand_id=1, action="hit")["code"] == "bad_message"
    assert bob.refusal("move", turn=turn, action="check")["code"] == "not_your_turn"
    ann.send("move", turn=turn, action="check")
    assert bob.until("moved") | {"seq": 0} == {
        "type": "moved", "seq": 0, "seat": 0, "turn": turn, "action": "check", "cents": None,
    }  # fmt: skip


def test_stacks_last_and_the_first_place_moves_on(house):
    ann, bob = two_players(house, "stacks")
    move(ann, "bet", cents=100)
    move(bob, "fold")
    started = ann.until("match_started", round=2)
    assert (started["seats"], started["stacks_cents"]) == ([1, 0], [1900, 2100])


def test_a_player_who_lets_the_clock_run_out_is_not_dealt_in_again(house):
    ann, _ = two_players(house, "quick")
    assert ann.until("away", seat=ann.seat)["away"]
    ann.until("round_ended")
    assert [each["action"] for each in ann.all_of("moved")] == ["check", "check"]


def test_a_bots_result_is_booked_to_the_house(house):
    ann = Client.seated(house, "bot")
    ann.bet(20)
    turn = decision(ann)
    ann.send("advise")
    holds_the_king = ann.all_of("cards", seat=ann.seat)[0]["cards"] == ["K"]
    assert ann.until("advice")["action"] == ("bet" if holds_the_king else "check")
    ann.send("move", turn=turn["turn"], action="bet", cents=500)
    net = ann.until("settled", seat=ann.seat)["net_cents"]
    assert (abs(net), ann.balance()) == (600, 100_000 + net)
    with closing(sqlite3.connect(house.folder / "charlie.db")) as database:
        booked = database.execute("SELECT game, house_cents FROM rounds WHERE table_id = 'bot'")
        assert booked.fetchone() == ("three-card", -net)


def test_a_bot_in_a_worker_hears_only_its_own_secrets(house):
    ann = Client.seated(house, "spy")
    ann.bet(20)
    move(ann, "bet", cents=100)
    ann.until("round_ended")
    house.wait_for_log("saw")
    house.wait_for_log("[None]")
    assert not any(f"['{card}']" in house.log for card in "JQK")


def test_a_private_table_takes_the_games_settings(house):
    session = new_guest(house)

    def ask(**body):
        return house.http.post("/tables", json=GAME | body, headers=bearer(session))

    made = ask(settings={"stake": 7}, bots=["caller"]).json()
    assert (made["settings"], made["max_bet"]) == ({"stake": 7, "max_bet": 5}, 7)
    (own,) = house.http.get("/me/tables", headers=bearer(session)).json()["tables"]
    assert (own["id"], own["game"]) == (made["id"], "three-card")
    for body, cause in [
        ({"settings": {"stak": 7}}, "did you mean 'stake'"),
        ({"preset": "vegas"}, "go in settings"),
        ({"bots": ["caller", "caller"]}, "at most 1"),
        ({"bots": ["spy.py"]}, "files cannot be named"),
        ({"game": "chess"}, "unknown game 'chess'"),
    ]:
        assert cause in ask(**body).json()["error"]["message"]


def test_a_crash_strands_no_chip_and_the_ledger_is_sound(house):
    ann, bob = two_players(house, "crash")
    move(ann, "bet", cents=100)
    move(bob, "fold")
    ann.until("match_started", round=2)
    move(bob, "bet", cents=500)
    decision(ann)
    house.restart(9)
    assert (ann.balance(), bob.balance()) == (100_100, 99_900)
    check = [sys.executable, "-m", "charlie", "ledger", "check", "--json", "--database"]
    for environment, installed in ((house.env, True), (None, False)):
        done = subprocess.run([*check, house.database], env=environment, capture_output=True)
        verdict = json.loads(done.stdout)
        assert verdict["ok"], verdict
        assert verdict["rounds_as_stored"] == (0 if installed else verdict["rounds"])
