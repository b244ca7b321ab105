import json
from pathlib import Path
from random import Random

import pytest

import charlie
from charlie import Action, Card, Hand, Rules, Turn
from charlie.blackjack.game.rules import PRESETS
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.strategy.chart import CODES

CHARTS = Path(__file__).parents[1] / "data" / "reference" / "charts.jsonl"
REGISTRY = BlackjackRegistry.discover()


def turn(cards, upcard, actions, rules=None):
    hand, offered = Hand.of(cards), tuple(map(Action, actions.split()))
    return Turn(rules or Rules(), (), 10_000, Random(1), hand, Card(upcard), offered, 5, (hand,))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_bot_plays_legally(preset):
    bots = ["basic", "b9", "n6", "dealer", "random"]
    result = charlie.simulate(bots, 1500, rules=preset, seed=1)
    assert [seat.rounds_played for seat in result.seats] == [1500] * 5
    assert result.seats[0].ev > result.seats[4].ev + 0.2


def test_basic_plays_the_reference_chart():
    chart, bot = json.loads(CHARTS.read_text().splitlines()[0]), REGISTRY.create_bot("basic")
    hands = [(f"{t // 2 - 1} {t - t // 2 + 1}", chart["hard"][str(t)]) for t in range(6, 19)]
    hands += [(f"A {t - 11}", chart["soft"][str(t)]) for t in range(13, 21)]
    hands += [(f"{rank} {rank}", row) for rank, row in chart["pairs"].items()]
    for cards, row in hands:
        actions = "hit stand double" + " split" * Hand.of(cards).is_pair
        for upcard, code in row.items():
            assert bot.play(turn(cards, upcard, actions)) == CODES[code][0], (cards, upcard)


def test_dealer_follows_the_tables_soft_17_rule():
    bot = REGISTRY.create_bot("dealer")
    assert bot.play(turn("A 6", "5", "hit stand")) == "stand"
    assert bot.play(turn("A 6", "5", "hit stand", Rules(hit_soft_17=True))) == "hit"


@pytest.mark.parametrize(
    ("asked", "action", "reason"),
    [
        (turn("8 8", "A", "hit stand split"), "split", "splits 8s against an ace"),
        (turn("8 8", "K", "hit stand"), "hit", "hits hard 16 against a 10"),
        (turn("K K", "A", "insure decline"), "decline", "Insurance"),
    ],
)
def test_advice(asked, action, reason):
    advice = REGISTRY.create_advisor("basic").advise(asked)
    assert advice.action == action
    assert reason in advice.reason
