"""Briscola at a real house: on the wire, through the SDK, in a terminal and in a tournament."""

import asyncio
import json
import re
import subprocess
import sys

import pytest

import charlie_client
from charlie.games import MatchStarted
from charlie_briscola import DECK, Turn
from charlie_briscola.baselines import GreedyBot
from charlie_briscola.events import TrickWon
from tests.support.client import Client
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table
from tests.support.tournaments import Tournament

# It writes down all that it is told, as a bot and as an advisor.
SPY = """
from pathlib import Path
from charlie_briscola import Bot

class Spy(Bot):
    def __init__(self, role):
        self.notes = Path(__file__).with_name(f"{role}.txt")

    def observe(self, event):
        with self.notes.open("a") as notes:
            print(event, file=notes)

    def play(self, turn):
        self.observe([str(card) for card in (*turn.hand, *turn.played, turn.led, turn.trump)])
        return turn.hand[0]
"""
GAME = {"game": "briscola", "advisor": "greedy", "turn_seconds": 600}
CONFIG = "[house]\naway_seconds = 0.5\n" + NO_RATE_LIMITS + table("bot", **GAME, bots=["greedy"])
CONFIG += "".join(table(name, **GAME) for name in ("secrets", "leaves", "drops", "crash"))
CONFIG += table("quick", **GAME | {"turn_seconds": 0.02})
CONFIG += table("spy", **GAME | {"advisor": "spy.py:role=advisor"}, bots=["spy.py:role=bot"])


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("briscola-house")
    (folder / "spy.py").write_text(SPY)
    with Server(folder, CONFIG) as server:
        yield server


def two_players(house, table_id):
    """Both sit in. In a table's first game Ann leads."""
    ann, bob = Client.seated(house, table_id, "Ann"), Client.seated(house, table_id, "Bob")
    ann.bet()
    bob.bet()
    return ann, bob


def play_out(player):
    """Play the first card at each turn, to the end of the game."""
    while (heard := player.until("decision", "round_ended"))["type"] == "decision":
        if heard["seat"] == player.seat:
            player.send("move", turn=heard["turn"], action=heard["actions"][0])


def cards_in(text):
    return set(re.findall(r"""["'](\w\w)["']""", str(text))) & set(map(str, DECK))


def test_nobody_but_its_holder_sees_a_hand(house):
    watcher = Client(house, "secrets")
    ann, bob = two_players(house, "secrets")
    turn = ann.until("decision")
    watcher.until("decision")
    bob.until("decision")
    rejoiner, latecomer = Client(house, "secrets", bob.session), Client(house, "secrets")
    turned = {ann.all_of("trump_turned")[0]["card"]}
    bobs = set(bob.all_of("cards", seat=bob.seat)[0]["cards"])
    assert cards_in(watcher.heard) == cards_in(latecomer.heard) == turned
    assert cards_in(rejoiner.heard) == bobs | turned
    assert cards_in(ann.heard) == set(turn["actions"]) | turned

    # A card of Bob's and one in the stock are refused in the same words.
    in_stock = min(set(map(str, DECK)) - bobs - cards_in(ann.heard))
    for card in (min(bobs), in_stock):
        message = ann.refusal("move", turn=turn["turn"], action=card)["message"]
        assert message == f"'{card}' is not in your hand; choose {', '.join(turn['actions'])}"
    assert rejoiner.refusal("move", turn=turn["turn"], action=min(bobs))["code"] == "not_your_turn"


def test_neither_a_bot_nor_the_advisor_sees_the_other_hand(house):
    ann = Client.seated(house, "spy")
    ann.bet()
    turn = ann.until("decision", seat=ann.seat)
    ann.send("advise")
    assert ann.until("advice")["action"] == turn["actions"][0]
    bots, advisors = (
        cards_in((house.folder / f"{role}.txt").read_text()) for role in ("bot", "advisor")
    )
    assert advisors == cards_in(ann.heard)
    assert len(bots) == 4 and not bots & set(turn["actions"])


@pytest.mark.parametrize("table_id", ["leaves", "drops"])
def test_one_who_is_gone_keeps_nobody_waiting_for_the_clock(house, table_id):
    ann, bob = two_players(house, table_id)
    bob.until("match_started")
    if table_id == "leaves":
        bob.send("leave")
    else:
        bob.close()
    play_out(ann)
    net = ann.all_of("settled", seat=ann.seat)[0]["net_cents"]
    assert len(ann.all_of("moved", seat=bob.seat)) == 20
    assert (ann.balance(), bob.balance()) == (100_000 + net, 100_000 - net)


def test_a_silent_player_plays_the_card_that_greedy_would_lead(house):
    ann, _ = two_players(house, "quick")
    ann.until("round_ended")
    trump = ann.all_of("trump_turned")[0]["card"]
    hands = [" ".join(each["actions"]) for each in ann.all_of("decision", seat=ann.seat)]
    played = [each["action"] for each in ann.all_of("moved", seat=ann.seat)]
    assert played == [str(GreedyBot().play(Turn.of(hand, trump))) for hand in hands]


def test_the_sdk_plays_and_the_first_lead_alternates(house):
    async def play():
        leaders, points = [], 0
        async with charlie_client.Client(house.url) as client:
            await client.guest()
            async with client.game_table("bot") as seat:
                await seat.sit()
                async for update in seat:
                    match update:
                        case charlie_client.YourBet() if len(leaders) == 2:
                            break
                        case charlie_client.YourBet():
                            await seat.bet(seat.info.min_bet)
                        case charlie_client.YourTurn(cards):
                            with pytest.raises(charlie_client.PlayRefused, match="your hand"):
                                await seat.play("Qh")
                            await seat.play(cards[0])
                        case TrickWon():
                            points += update.points
                        case MatchStarted():
                            leaders.append(update.seats[0])
        return leaders, points

    leaders, points = asyncio.run(play())
    assert (sorted(leaders), points) == ([0, 1], 240)


def test_charlie_bot_plays(house, command):
    options = ("--game", "briscola", "--url", house.url, "--rounds", 2, "--json")
    summary = json.loads(command("bot", "greedy", *options)[1])
    assert (summary["rounds_played"], summary["faults"]) == (2, 0)


def test_equal_entrants_of_a_tournament_end_level(house):
    cup = Tournament(house, game="briscola", rounds=4, bots=["random"], seed=3)
    bots = [cup.bot("greedy", "--name", name) for name in ("One", "Two")]
    cup.wait_until(lambda status: len(status["standings"]) == 2)
    cup.post("start")
    for bot in bots:
        assert "ranks 1 of 2" in bot.communicate()[0]
    assert {row["rounds"] for row in cup.status()["standings"]} == {4}


def test_the_terminal_plays_a_game_against_a_chosen_bot(tmp_path):
    play = [sys.executable, "-m", "charlie", "play", "--game", "briscola", "--bot", "random"]
    # Every card is tried by name, so that one is in the hand whatever the deal.
    ranks = ("ace", "two", "three", "four", "five", "six", "seven", "jack", "knight", "king")
    names = [f"{r} of {s}" for s in ("Batons", "cups", "coins", "swords") for r in ranks]
    typed = "\n".join(["", "a", *names, *["1"] * 19, "q", ""])
    shown = subprocess.run(play, input=typed, text=True, capture_output=True, cwd=tmp_path).stdout
    assert "Briscola for 10 chips\n" in shown
    assert shown.count("Trick to") == 20, shown
    for words in ("Trumps: ", "Stock: 34", "Score: you 0, random 0", "To beat: ", "Your hand: "):
        assert words in " ".join(shown.split())
    assert re.search(r"You: \d+ points, a (win|draw|loss)", shown)


def test_a_crash_loses_no_chip(house):
    ann, bob = two_players(house, "crash")
    turn = ann.until("decision")
    ann.send("move", turn=turn["turn"], action=turn["actions"][0])
    bob.until("moved")
    house.restart(9)
    assert (ann.balance(), bob.balance()) == (100_000, 100_000)
