"""A shoe that declares its own cards, headless and at a live table."""

import json
from random import Random

import pytest

import charlie
from charlie import Card, Hand, Rules, Turn
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.testing import deal
from tests.support.client import Client
from tests.support.manual import blocks
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

SHOE = next(block.text for block in blocks("plugins.md") if "class NoTenSpots" in block.text)
ADVISOR = """
import charlie

class Teller(charlie.Advisor):
    def advise(self, turn):
        return charlie.Advice(turn.actions[0], reason=str(sum(turn.unseen) + len(turn.seen)))
"""
NO_TEN_SPOTS = {card: 6 for card in DECK if card.rank != "T"}


@pytest.fixture
def shoe(tmp_path):
    (tmp_path / "spanish.py").write_text(SHOE)
    return tmp_path / "spanish.py"


def test_a_headless_bot_knows_the_unseen_cards(shoe):
    totals = set()

    class Watcher(charlie.Bot):
        def bet(self, betting):
            totals.add(betting.unseen[9] + sum(card.value == 10 for card in betting.seen))
            return betting.min_bet

        def play(self, turn):
            totals.add(turn.unseen[9] + sum(card.value == 10 for card in turn.seen))
            return "stand"

    charlie.simulate(Watcher(), 100, shoe=str(shoe), seed=1)
    assert totals == {72}
    assert len(deal(str(shoe))) == 216


def test_a_counter_never_raises_its_bet_in_a_fresh_shoe_without_ten_spots(shoe):
    rules = Rules(penetration=0.1)
    (seat,) = charlie.simulate("hi-lo", 300, shoe=str(shoe), rules=rules, seed=1).seats
    assert seat.initial_bets_cents == 300 * 500


def test_advice_goes_by_the_declared_cards():
    hand, offered = Hand.of("9 3"), (charlie.Action.HIT, charlie.Action.STAND)
    seen = (*hand.cards, Card("4"))
    turn = Turn(
        Rules(), seen, 0, Random(), hand, seen[2], offered, 5, (hand,), composition=NO_TEN_SPOTS
    )
    registry = BlackjackRegistry.discover()
    counted = registry.create_advisor("hi-lo").advise(turn)
    assert "running count is -22 and the true count -5" in counted.reason
    exact = charlie.solve_hand("9 3", "4", shoe=[24] * 9 + [72])
    evs = registry.create_advisor("exact").advise(turn).evs
    assert evs == pytest.approx({action: exact.actions[action] for action in offered})


def test_a_live_table_publishes_the_cards_and_its_proofs_hold(shoe, tmp_path, command):
    shoe.write_text(SHOE + "\nNoTenSpots.order = lambda self: self.cards[::-1]\n")
    (tmp_path / "teller.py").write_text(ADVISOR)
    config = table("own", shoe="spanish.py", advisor="teller.py")
    with Server(tmp_path, NO_RATE_LIMITS + config + "[tables.rules]\npenetration = 0.1\n") as house:
        player = Client.seated(house, "own")
        reasons = set()
        while not player.all_of("shoe_revealed"):
            player.bet()
            while (heard := player.until("turn", "round_ended"))["type"] == "turn":
                player.send("advise", hand_id=heard["hand_id"])
                reasons.add(player.until("advice")["reason"])
                player.answer(heard, "stand" if "stand" in heard["actions"] else "decline")
            player.until("betting_opened")
        player.close()
    assert reasons == {"288"}
    assert player.snapshot["state"]["composition"] == NO_TEN_SPOTS
    assert player.snapshot["table"]["edge"] is None
    (tmp_path / "log").write_text("\n".join(map(json.dumps, player.heard)))
    status, out, _ = command("verify", "log")
    assert (status, "declared its own cards" in out) == (0, True)
