"""Several boxes at a live table: the wire, the ledger, newcomers, the SDK and the terminal."""

import asyncio
import subprocess
import sys

import pytest

import charlie
import charlie_client as sdk
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

# Two boxes get 11 and 20, against a dealer's 17. A double draws a ten.
TWO = {"cards": "6 T T 5 T 7 T", "boxes": 3, "side_bets": ["super-seven"]}
CONFIG = NO_RATE_LIMITS + "".join(table(name, **TWO) for name in ("wire", "short", "sdk", "typed"))
CONFIG += table("one") + table("refusals", boxes=3, bots=["basic"] * 5)
CONFIG += table("newcomer", "T", boxes=2, bots=["basic"] * 5) + table("leaver", **TWO)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("boxes"), CONFIG) as server:
        yield server
        assert "Traceback" not in server.log
    check = [sys.executable, "-m", "charlie", "ledger", "check", "--database", server.database]
    assert subprocess.run(check, capture_output=True).returncode == 0


def boxes(*chips):
    return {"chips": chips[0], "more_boxes": [{"chips": each} for each in chips[1:]]}


def test_two_boxes_are_played_advised_and_paid_to_one_account(house):
    ann = Client.seated(house, "wire")
    ann.send("bet", chips=10, more_boxes=[{"chips": 20, "side_bets": {"super-seven": 1}}])
    box = ann.until("seated", box_of=ann.seat)
    assert (box["seat"], box["balance_cents"]) == (1, 0)
    ann.play("double")
    turn = ann.until("turn", seat=1)
    ann.send("advise", hand_id=turn["hand_id"])
    assert ann.until("advice")["action"] == "stand"
    again = Client(house, "wire", ann.session)
    assert [seat["box_of"] for seat in again.snapshot["state"]["seats"]] == [None, 0]
    again.answer(turn, "stand")
    again.until("left", seat=1)
    assert again.next()["type"] in ("shuffled", "betting_opened")
    assert ann.balance() == 100_000 + 2000 + 2000 - 100
    rows = house.http.get("/me/rounds", headers=bearer(ann.session)).json()["rounds"]
    assert [row["net_cents"] for row in rows] == [3900]


def test_money_on_one_box_is_not_there_to_double_another(house):
    ann = Client.seated(house, "short")
    assert ann.refusal("bet", **boxes(500, 500, 5))["code"] == "insufficient_funds"
    ann.send("bet", **boxes(400, 400))
    assert ann.my_turn()["actions"] == ["hit", "stand"]


def test_boxes_that_are_not_allowed_or_not_free_change_nothing(house):
    alone, crowded = Client.seated(house, "one"), Client.seated(house, "refusals")
    for player, bet, words in (
        (alone, boxes(5, 5), "one box, not 2"),
        (crowded, boxes(5, 5, 5, 5), "up to 3 boxes, not 4"),
        (crowded, boxes(5, 5, 5), "room for 2 of your boxes"),
        (crowded, boxes(5, 1), "run from 5 to 500"),
        (crowded, boxes(5, "ten"), "chips"),
    ):
        refusal = player.refusal("bet", **bet)
        assert (refusal["code"], words in refusal["message"]) == ("bad_bet", True), refusal
    assert not crowded.all_of("bet_placed")


def test_a_newcomer_takes_a_boxs_place_after_its_round(house):
    ann, bob = Client.seated(house, "newcomer"), Client(house, "newcomer", new_guest(house))
    ann.send("bet", **boxes(5, 5))
    place = ann.until("seated", box_of=ann.seat)["seat"]
    first = ann.my_turn()
    assert house.http.get("/tables/newcomer").json()["free_seats"] == 1
    assert bob.refusal("sit")["code"] == "unavailable"
    ann.answer(first, "stand")
    ann.answer(ann.until("turn", seat=place), "stand")
    ann.until("betting_opened")
    bob.sit()
    assert bob.seat == place


def test_a_new_bet_replaces_the_boxes_and_leaving_stands_them_all(house):
    ann, bob = Client.seated(house, "leaver"), Client.seated(house, "leaver")
    ann.send("bet", **boxes(5, 5, 5))
    ann.send("bet", **boxes(5, 30))
    assert ann.until("left")["seat"] == 3
    bob.send("sit_out")
    ann.my_turn()
    ann.send("leave")
    ann.until("left", seat=ann.seat)
    assert ann.balance() == 100_000 - 500 + 3000
    assert [seat["seat"] for seat in Client(house, "leaver").snapshot["state"]["seats"]] == [1]


def test_the_sdk_plays_every_box(house):
    async def play():
        async with sdk.Client(house.url) as client:
            await client.guest()
            async with client.table("sdk") as seat:
                await seat.sit()
                async for update in seat:
                    match update:
                        case sdk.YourBet():
                            await seat.bet(5, more_boxes=[charlie.Bet(7, {"super-seven": 2})])
                        case sdk.YourTurn():
                            await seat.play((await seat.advise()).action)
                        case sdk.events.RoundEnded():
                            break
                return [box.bet for box in seat.my_boxes], seat.mine.balance_cents

    assert asyncio.run(play()) == ([5, 7], 100_000 + 1000 + 700 - 200)


def test_the_terminal_takes_a_bet_for_each_box(house):
    play = [sys.executable, "-m", "charlie", "play", "--url", house.url, "--table", "typed"]
    shown = subprocess.run(play, input="10 / 20\nd\ns\nq\n", text=True, capture_output=True).stdout
    assert "Your bet [10 / 20]" in shown
    assert "leave with 1,040 chips" in shown
