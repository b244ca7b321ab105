"""The manual's game through the SDK, `charlie bot` and `charlie play`."""

import asyncio
import json
import subprocess
import sys

import pytest

from charlie.games import Move, SeatSettled
from charlie_client import Client, ClientError, PlayRefused, YourBet, YourTurn, run_bot
from tests.support.client import bearer
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table
from tests.support.tournaments import Tournament

GAME = {"game": "three-card", "bots": ["caller"], "advisor": "bluffer:bluffs=0"}
CONFIG = NO_RATE_LIMITS + table("main") + table("first", **GAME) + table("sdk", **GAME)
CONFIG += table("pair", game="three-card")


@pytest.fixture(scope="module")
def house(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("three-card-remote")
    with Server(folder, CONFIG, env={"PYTHONPATH": str(site)}) as server:
        yield server


def test_a_program_plays_without_having_the_game_installed(house):
    async def play():
        async with Client(house.url) as client:
            before = (await client.guest("Ann")).balance_cents
            listed = await client.game_tables("three-card")
            assert [each.id for each in listed] == ["first", "sdk", "pair"]
            async with client.game_table("sdk") as seat:
                await seat.sit()
                async for update in seat:
                    match update:
                        case YourBet():
                            await seat.bet(seat.info.min_bet)
                        case YourTurn():
                            assert (await seat.advise()).action in update.actions
                            with pytest.raises(PlayRefused, match="1 to 5 chips"):
                                await seat.play(Move("bet", 600))
                            await seat.play(Move("bet", 300))
                        case SeatSettled(number, cents) if number == seat.seat:
                            assert abs(cents) == 400
                            assert seat.mine.balance_cents == before + cents
                            return

    asyncio.run(play())


def test_a_connection_for_the_wrong_game_names_the_right_one(house):
    async def connect(kind, table_id):
        async with Client(house.url) as client, getattr(client, kind)(table_id):
            pass

    with pytest.raises(ClientError, match=r"plays 'three-card'.*game_table"):
        asyncio.run(connect("table", "sdk"))
    with pytest.raises(ClientError, match="plays blackjack"):
        asyncio.run(connect("game_table", "main"))


def test_two_remote_bots_win_what_the_other_loses(house, installed):
    import three_card

    async def visit(bot):
        async with Client(house.url) as client:
            await client.guest()
            return await run_bot(bot, client, "pair", 3, seed=1)

    async def both():
        return await asyncio.gather(visit(three_card.Bluffer()), visit(three_card.Caller()))

    one, other = asyncio.run(both())
    assert (one.rounds_played, one.faults) == (other.rounds_played, other.faults) == (3, 0)
    assert one.net_cents == -other.net_cents


@pytest.mark.parametrize("choice", [["--game", "three-card"], ["bluffer", "--table", "first"]])
def test_charlie_bot_finds_the_game_and_its_bots(house, installed, command, choice):
    status, out, _ = command("bot", *choice, "--url", house.url, "--rounds", 5, "--json")
    summary = json.loads(out)
    assert (status, summary["table"], summary["rounds_played"]) == (0, "first", 5)


def test_a_table_of_another_game_is_refused(house, installed, command):
    status, _, err = command("bot", "--url", house.url, "--table", "main", "--game", "three-card")
    assert status != 0
    assert "plays blackjack, not 'three-card'" in err


def test_the_terminal_opens_a_table_for_a_game_that_has_none(installed, tmp_path):
    play = [sys.executable, "-m", "charlie", "play", "--game", "three-card"]
    play += ["--database", tmp_path / "ledger.db"]
    typed = "\nraise\nbet 9\n2 3\nq\n"
    shown = subprocess.run(play, input=typed, text=True, capture_output=True, cwd=tmp_path).stdout
    assert "1 check  2 bet 1 to 5" in shown
    assert "bet takes 1 to 5 chips in steps of 1, not 9" in shown
    assert "You: bet 3" in shown
    assert "You +4" in shown or "You -4" in shown


def test_a_tournament_gives_equal_bots_equal_chips_through_a_restart(house, installed):
    cup = Tournament(house, game="three-card", rounds=150, bots=["bluffer"], seed=3)
    # An entry that does not play keeps the tournament open, however quick the bots are.
    cup.post("entrants")
    bots = [cup.bot("caller", "--name", name) for name in ("One", "Two")]
    cup.wait_until(lambda status: len(status["standings"]) == 3)
    cup.post("start")
    cup.wait_until(lambda status: status["standings"][0]["rounds"] > 5)
    cup.post("pause")
    house.restart()
    bots.append(cup.bot("caller", "--name", "After"))
    cup.wait_until(lambda status: len(status["standings"]) == 4)
    house.http.delete(f"{cup.path}/entrants/1", headers=bearer(cup.organiser))
    cup.post("start")
    for bot in bots:
        assert "ranks 1 of 3" in bot.communicate()[0]
    rows = cup.wait_until(lambda status: status["graded"])["standings"]
    assert {(row["rounds"], row["skill_cents"]) for row in rows} == {(150, None)}
