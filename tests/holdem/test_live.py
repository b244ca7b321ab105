"""Hold'em at a real house: on the wire, through the SDK, in a terminal and in a tournament."""

import asyncio
import io
import json
import random
import re
import subprocess
import sys
from functools import partial

import pytest
from pokerkit import HandHistory

import charlie_client
from charlie.games import MatchStarted
from charlie_holdem import DECK
from tests.support import crashing_holdem
from tests.support.client import Client, bearer
from tests.support.crashing import Crowd
from tests.support.disasters import kill_under_play
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table
from tests.support.tournaments import Tournament

GAME = {"game": "holdem", "advisor": "tight", "turn_seconds": 600, "bet_seconds": 600}
CONFIG = NO_RATE_LIMITS + table("bots", **GAME, bots=["caller", "caller"]) + table("cards")
CONFIG += "".join(table(name, **GAME) for name in ("secrets", "stacks", "leaves"))
CONFIG += table("high", **GAME, big_blind=20, bots=["random"])
CONFIG += table("quick", **GAME | {"turn_seconds": 0.02})


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("holdem-house"), CONFIG) as server:
        yield server


def seated(house, table_id, *buy_ins):
    """In a table's first hand the last of them has the button."""
    players = [Client.seated(house, table_id, f"Player {n}") for n in range(len(buy_ins))]
    for player, chips in zip(players, buy_ins, strict=True):
        player.bet(chips)
    return players


def act(player, action, **fields):
    player.send(
        "move", turn=player.until("decision", seat=player.seat)["turn"], action=action, **fields
    )


def cards_in(text):
    """Both a card on the wire and several in a row, as PHH writes them."""
    runs = re.findall(r"""["' ]((?:[2-9TJQKA][cdhs])+)(?=["' ])""", str(text))
    return {run[at : at + 2] for run in runs for at in range(0, len(run), 2)} & set(DECK)


def history(house, player, ending):
    asked = {"params": {"game": "holdem"}, "headers": bearer(player.session)}
    return house.http.get(f"/me/rounds{ending}", **asked).raise_for_status()


def test_a_folded_or_mucked_hand_reaches_nobody_else(house, command, tmp_path):
    watcher, players = Client(house, "secrets"), seated(house, "secrets", *[100] * 7)
    for player in players:
        player.until("match_started")
        player.send("away", away=True)
    act(players[2], "fold")
    for player in [*players[3:], players[0]]:
        act(player, "call")
    act(players[1], "check")
    for player in [*players[:2], *players[3:]] * 3:
        act(player, "check")
    for each in (watcher, *players):
        each.until("round_ended")
    holes = {p.seat: set(p.all_of("cards", seat=p.seat)[0]["cards"]) for p in players}
    hidden = {2, *(each["seat"] for each in watcher.all_of("mucked"))}
    board = set(watcher.all_of("cards", seat=None)[-1]["cards"])
    public = board.union(*(cards for seat, cards in holes.items() if seat not in hidden))
    assert cards_in(watcher.heard) == cards_in(watcher.all_of("deal_opened")) == public
    assert cards_in(Client(house, "secrets").heard) == public
    for viewer in (watcher, players[2]):
        (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, viewer.heard)))
        assert command("verify", "log.jsonl")[0] == 0

    for player in players:
        known = public | holes[player.seat]
        get = partial(history, house, player)
        (past,) = get("").json()["rounds"]
        assert cards_in(player.heard) == cards_in(get(f"/{past['id']}").text) == known
        assert cards_in(get(".jsonl").text) == cards_in(get(".phhs").text) == known
        assert not cards_in(get(".csv").text)
        (hand,) = HandHistory.load_all(io.BytesIO(get(".phhs").content))
        *_, state = hand
        assert float(state.payoffs[player.seat]) == pytest.approx(past["net_cents"] / 100, abs=0.06)
        assert (past["figures"], player.balance()) == ({}, 100_000 + past["net_cents"])


def test_a_stack_lasts_is_topped_up_and_waits_for_its_owner(house):
    one, two = seated(house, "stacks", 50, 100)

    def next_stacks():
        started = one.until("match_started")
        return dict(zip(started["seats"], started["stacks_cents"], strict=True))

    assert next_stacks() == {0: 5000, 1: 10_000}
    act(two, "fold")
    assert next_stacks() == {0: 5100, 1: 9900}
    assert "from 40 to 200 chips" in two.refusal("top_up", chips=201)["message"]
    two.send("top_up", chips=150)
    two.until("topping_up", chips=150)
    turn = one.until("decision", seat=0)
    message = one.refusal("move", turn=turn["turn"], action="raise", cents=300)["message"]
    assert message == "raise takes 4 to 51 chips in steps of 1, not 3"
    one.send("move", turn=turn["turn"], action="fold")
    assert next_stacks() == {0: 5000, 1: 15_000}

    one.send("away", away=True)
    one.until("away")
    act(two, "fold")
    one.until("bet_placed", seat=1)
    again = Client(house, "stacks", one.session)
    assert again.snapshot["state"]["seats"][0]["left_cents"] == 5100
    again.send("away", away=False)
    # The top-up was for one round only, and it moved no chip of the bankroll.
    assert next_stacks() == {0: 5100, 1: 14_900}
    assert (one.balance(), two.balance()) == (100_100, 99_900)
    assert (
        "none is topped up" in Client.seated(house, "cards").refusal("top_up", chips=50)["message"]
    )


def test_one_who_leaves_folds_and_takes_the_rest_away(house):
    one, two = seated(house, "leaves", 100, 100)
    act(two, "raise", cents=1000)
    act(one, "raise", cents=3000)
    two.until("decision", seat=1)
    two.send("leave")
    one.until("left")
    assert (one.balance(), two.balance()) == (101_000, 99_000)


def test_autoplay_brings_no_more_than_the_bankroll(house):
    player = Client.seated(house, "high")
    player.send("autoplay", bot="caller")
    started = player.until("match_started")
    assert dict(zip(started["seats"], started["stacks_cents"], strict=True))[player.seat] == 100_000
    assert player.until("round_ended", "round_voided")["type"] == "round_ended"
    player.send("leave")


def test_silence_checks_or_else_folds_and_sits_the_player_out(house):
    one, _ = seated(house, "quick", 100, 100)
    one.until("round_ended")
    assert [each["action"] for each in one.all_of("moved")] == ["fold"]
    assert one.all_of("away", seat=1, away=True)


def test_the_sdk_buys_in_asks_advice_and_tops_up(house):
    async def play():
        stacks = []
        async with charlie_client.Client(house.url) as client:
            await client.guest()
            async with client.game_table("bots") as seat:
                await seat.sit()
                await seat.bet(40)
                async for update in seat:
                    if isinstance(update, MatchStarted):
                        stacks.append(seat.mine.stack_cents)
                    if len(stacks) == 2:
                        return stacks, [each.name for each in seat.view.seats if each.bot]
                    if isinstance(update, charlie_client.YourTurn):
                        assert "Equity " in (await seat.advise()).reason
                        await seat.top_up(120)
                        await seat.play(update.actions[0])
        return None

    stacks, bots = asyncio.run(play())
    assert (stacks, sorted(bots)) == ([4000, 12_000], ["caller 1", "caller 2"])


def test_charlie_bot_plays(house, command):
    options = ("--game", "holdem", "--url", house.url, "--table", "bots", "--rounds", 12, "--json")
    summary = json.loads(command("bot", "random", *options)[1])
    assert (summary["rounds_played"], summary["faults"]) == (12, 0)


def test_equal_entrants_of_a_tournament_end_level(house):
    cup = Tournament(house, game="holdem", rounds=6, bots=["random", "caller"], chips=5000, seed=3)
    bots = [cup.bot("caller", "--name", name) for name in ("One", "Two")]
    cup.wait_until(lambda status: len(status["standings"]) == 2)
    cup.post("start")
    for bot in bots:
        assert "ranks 1 of 2" in bot.communicate()[0]
    assert {row["rounds"] for row in cup.status()["standings"]} == {6}


def test_the_terminal_plays_a_hand(tmp_path):
    (tmp_path / "charlie.toml").write_text(table("own", game="holdem", advisor="", bots=["caller"]))
    play = [sys.executable, "-m", "charlie", "play", "--game", "holdem"]
    typed = "\n".join(["", "raise 1", "raise 10,5", "t", "0", "Raise to 200", "q", ""])
    shown = subprocess.run(play, input=typed, text=True, capture_output=True, cwd=tmp_path).stdout
    for words in (
        "Your bet [200]",
        "Your hand: ",
        "raise takes 4 to 200 chips",
        "next round with at least 200",
        "You sit out from the next round",
        "You raise to 200, all in",
        "caller shows ",
        "River: ",
    ):
        assert words in " ".join(shown.split())


def test_kills_under_play_strand_no_chip(tmp_path):
    with Server(tmp_path, crashing_holdem.CONFIG) as server:
        crowd, moments = Crowd(server, player=crashing_holdem.HoldemPlayer), random.Random(1)
        for _ in range(2):
            kill_under_play(server, crowd, moments)
        crowd.check_ledger()
    assert (crowd.faults, crowd.cents_astray, crashing_holdem.cents_lost_by(crowd)) == ([], 0, 0)
