"""Tournaments over real sockets: fairness, secrecy, the organiser's powers, and restarts."""

import csv
import io
import json
import signal

import pytest

import charlie
from tests.support.client import Client, balance_of, bearer, new_guest, open_socket
from tests.support.server import Server
from tests.support.tournaments import Tournament, play_round

CONFIG = """
[house]
away_seconds = 2
[limits]
entrants = 4
tournaments_per_player = 1
[[tables]]
id = "main"
"""
ONE_DECK = {"preset": "single-deck", "side_bets": ["21+3"], "boxes": 2}


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tournaments"), CONFIG) as server:
        yield server
        assert "Traceback" not in server.log


def code_of(response):
    return response.status_code, response.json()["error"]["code"]


def first_cards_of_each_shoe(client, rounds, hits):
    firsts, fresh = [], True
    for _ in range(rounds):
        shuffles, cards = len(client.all_of("shuffled")), play_round(client, hits=hits)
        firsts += [cards[:3]] * fresh
        fresh = len(client.all_of("shuffled")) > shuffles
    return firsts


def test_everyone_gets_the_same_shoes_however_they_play(house):
    cup = Tournament(house, rounds=30, settings=ONE_DECK, seed=3)
    ann, bob, cat = map(cup.enter, ("Ann", "Bob", "Cat"))
    assert [each["rounds"] for each in cup.status()["standings"]] == [0, 0, 0]
    assert "has not started" in ann.refusal("bet", chips=10)["message"]
    cup.post("start")
    for each in (ann, bob, cat):
        each.until("resumed")
    shoes = [first_cards_of_each_shoe(c, 30, hits) for c, hits in ((ann, 0), (bob, 0), (cat, 2))]

    assert len(shoes[0]) >= 4
    assert shoes[0] == shoes[1] == shoes[2][: len(shoes[0])]
    status = cup.wait_until(lambda status: status["graded"])
    rows = cup.standings()
    assert status["finished"]
    assert (rows["Ann"]["chips"], rows["Ann"]["rank"]) == (
        rows["Bob"]["chips"],
        rows["Bob"]["rank"],
    )
    for row in rows.values():
        assert row["skill_cents"] < 0
        parts = row["edge_cents"] + row["skill_cents"] + row["luck_cents"]
        assert parts == row["chips_cents"] - 100_000
    assert balance_of(house, ann.session) == 100_000
    assert not ann.all_of("shoe_revealed")
    [race, *_] = [each["race"] for each in cup.status(race=True)["standings"]]
    assert [number for number, _ in race] == list(range(0, 31, 5))


def test_skill_is_the_exact_cost_of_the_decisions(house):
    cup = Tournament(house, rounds=1, seed=3)
    cup.post("start")
    ann = cup.enter("Ann")
    first, upcard, second, *_ = play_round(ann, 100, hits=1)
    [row] = cup.wait_until(lambda status: status["graded"])["standings"]
    evs = charlie.solve_hand(f"{first} {second}", upcard).actions
    assert row["skill_cents"] == round(10_000 * (evs["hit"] - max(evs.values()))) < 0


def test_separate_shoes_differ(house):
    cup = Tournament(house, rounds=3, separate_shoes=True)
    cup.post("start")
    dealt = [[play_round(each) for _ in range(3)] for each in [cup.enter("A"), cup.enter("B")]]
    assert dealt[0] != dealt[1]


def test_nobody_sees_the_cards_of_another_until_the_end(house):
    cup = Tournament(house, rounds=5)
    cup.post("start")
    ann = cup.enter("Ann")
    cards = play_round(ann)
    for hello in ({}, {"token": cup.organiser["token"]}):
        socket = open_socket(house, ann.session["table_id"])
        socket.send(json.dumps({"type": "hello", **hello}))
        assert [each["code"] for each in json.loads(socket.recv(30))] == ["no_such_table"]
    assert ann.session["table_id"] not in json.dumps(cup.status())
    rounds = f"{cup.path}/entrants/1/rounds.jsonl"
    assert code_of(house.http.get(rounds)) == (409, "wrong_state")
    assert ann.refusal("autoplay", bot="basic")["code"] == "bad_plugin"
    assert "needs a bet" in ann.refusal("sit_out")["message"]

    cup.post("end")
    assert ann.until("paused")["reason"] == "the tournament is over"
    assert house.http.get(rounds).json()["cards"].split()[:3] == cards[:3]


def test_only_the_organiser_steers(house):
    cup = Tournament(house, rounds=5, seed=3)
    ann, bob = cup.enter("Ann"), cup.enter("Bob")
    for step in ("start", "pause", "end"):
        assert code_of(cup.post(step, ann.session)) == (403, "not_allowed")
    removing = f"{cup.path}/entrants/2"
    assert code_of(house.http.delete(removing, headers=bearer(ann.session))) == (403, "not_allowed")
    assert code_of(cup.post("pause")) == (409, "wrong_state")

    cup.post("start")
    ann.until("resumed")
    ann.bet()
    turn = ann.my_turn()
    cup.post("pause")
    ann.answer(turn, "stand")
    assert "paused play" in ann.until("paused")["reason"]
    assert cup.standings()["Ann"]["rounds"] == 1
    assert ann.refusal("bet", chips=10)["code"] == "bad_bet"

    house.http.delete(removing, headers=bearer(cup.organiser)).raise_for_status()
    bob.until("paused", reason="the organiser has removed this entry")
    assert code_of(cup.post("entrants", bob.session)) == (403, "not_allowed")
    assert list(cup.standings()) == ["Ann"]


def test_a_round_in_play_at_the_end_does_not_count(house):
    cup = Tournament(house, rounds=5, seed=3)
    cup.post("start")
    ann = cup.enter("Ann")
    ann.bet()
    turn = ann.my_turn()
    cup.post("end")
    ann.answer(turn, "stand")
    assert ann.until("round_voided")["reason"] == "the tournament is over"
    assert (cup.standings()["Ann"]["rounds"], cup.standings()["Ann"]["chips"]) == (0, 1000)
    assert code_of(cup.post("start")) == (409, "wrong_state")
    assert code_of(cup.post("entrants", new_guest(house))) == (409, "wrong_state")


def test_the_gone_and_the_broke_hold_up_nobody_and_rank_below(house):
    cup = Tournament(house, rounds=8, chips=100, name="Cup", seed=3)
    cup.post("start")
    gone, broke, _, done = map(cup.enter, ("Gone", "Broke", "=1+1", "Done"))
    play_round(gone, 5)
    gone.close()
    while (chips := int(cup.standings()["Broke"]["chips"])) >= 5:
        play_round(broke, min(chips, 500), hits=9)
    for _ in range(8):
        play_round(done, 5, hits=9)
    cup.wait_until(lambda status: status["graded"])

    text = house.http.get(f"{cup.path}/results.csv").content.decode("utf-8-sig")
    rows = [(r["rank"], r["name"], r["status"]) for r in csv.DictReader(io.StringIO(text))]
    assert rows == [
        ("1", "Done", "done"),
        ("2", "Gone", "playing"),
        ("3", "Broke", "broke"),
        ("4", "'=1+1", "playing"),
    ]


def test_an_entrant_keeps_a_seat_at_an_ordinary_table(house):
    cup = Tournament(house, rounds=5)
    cup.post("start")
    ann = cup.enter("Ann")
    Client(house, "main", ann.session).sit()
    ann.send("leave")
    ann.until("left")
    assert house.http.get("/me", headers=bearer(ann.session)).json()["table_id"] == "main"


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"rounds": 10_001}, "rounds"),
        ({"chips": 4}, "minimum bet"),
        ({"bots": ["basic"]}, "table to themselves"),
        ({"game": "snap"}, "snap"),
        ({"settings": {"rules": {"decks": 99}}}, "decks"),
        ({"settings": {"side_bets": ["nope"]}}, "nope"),
        ({"settings": {"shoe": "scripted"}}, "standard shoe"),
        ({"name": "x" * 41}, "at most 40"),
    ],
)
def test_bad_terms_are_named(house, terms, words):
    refused = house.http.post("/tournaments", json=terms, headers=bearer(new_guest(house)))
    assert (refused.status_code, words in refused.json()["error"]["message"]) == (422, True)


def test_names_and_numbers_are_limited(house):
    cup = Tournament(house)
    assert code_of(house.http.post("/tournaments", headers=bearer(cup.organiser)))[0] == 429
    for name in "ABC":
        cup.post("entrants", new_guest(house, name)).raise_for_status()
    assert code_of(cup.post("entrants", new_guest(house, "a"))) == (409, "name_taken")
    for _ in range(2):
        assert cup.post("entrants").json()["entry"]["number"] == 4
    assert code_of(cup.post("entrants", new_guest(house, "E"))) == (409, "tournament_full")
    assert code_of(house.http.get("/tournaments/t-%00")) == (404, "no_such_tournament")
    own = house.http.get("/me/tournaments", headers=bearer(cup.organiser)).json()["tournaments"]
    assert [(each["id"], each["organiser"]) for each in own] == [(cup.id, True)]
    assert "<svg" in house.http.get(f"{cup.path}/code.svg").text


def test_a_killed_house_deals_on_from_the_same_card(house):
    cup = Tournament(house, rounds=40, settings=ONE_DECK, seed=3)
    cup.post("start")

    def rich_round(client):
        start = len(client.heard)
        client.send("bet", chips=10, side_bets={"21+3": 1}, more_boxes=[{"chips": 5}])
        while (heard := client.until("turn", "round_ended"))["type"] == "turn":
            client.answer(heard, "split" if "split" in heard["actions"] else heard["actions"][-1])
        client.until("betting_opened")
        return [each["card"] for each in client.heard[start:] if each.get("card")]

    steady, killed = cup.enter("Steady"), cup.enter("Killed")
    expected = [rich_round(steady) for _ in range(12)]
    dealt = [rich_round(killed) for _ in range(7)]
    seen = Client(house, killed.session["table_id"], killed.session).snapshot["state"]["seen"]
    house.restart(signal.SIGKILL)
    killed = cup.connect(killed.session)
    assert killed.snapshot["state"]["seen"] == seen != []
    assert dealt + [rich_round(killed) for _ in range(5)] == expected
    assert len({each["chips"] for each in cup.status()["standings"]}) == 1
