import pickle

import pytest

from charlie import Action, Card, Hand
from charlie.blackjack.strategy.chart import BadChart, Chart

HARD = {total: ["H"] * 10 for total in range(9, 18)} | {11: ["Dh"] * 10, 16: "S " * 9 + "Rh"}
SOFT = {total: ["Ds"] * 10 for total in range(13, 20)}
CHART = Chart.of(HARD, SOFT, {1: ["P"] * 10, 8: ["Rp"] * 10}, {("hard", 16, 4): ["H"] * 10})


@pytest.mark.parametrize(
    ("cards", "upcard", "offered", "expected"),
    [
        ("6 5", "2", "hit stand double", "double"),
        ("6 5", "2", "hit stand", "hit"),
        ("A 7", "2", "hit stand", "stand"),
        ("T 6", "A", "hit stand surrender", "surrender"),
        ("T 6", "K", "hit stand surrender", "stand"),
        ("8 8", "2", "hit stand split surrender", "surrender"),
        ("8 8", "2", "hit stand split", "split"),
        ("8 8", "2", "hit stand surrender", "stand"),
        ("A A", "2", "stand split", "split"),
        ("A A", "2", "hit stand double", "hit"),
        ("2 2", "2", "hit stand split", "hit"),
        ("A 4 6", "2", "hit stand", "stand"),
        ("4 4 8", "2", "hit stand", "stand"),
        ("4 4 4 4", "2", "hit stand", "hit"),
        ("T 6", "A", "insure decline", "decline"),
    ],
)
def test_action(cards, upcard, offered, expected):
    actions = tuple(map(Action, offered.split()))
    assert CHART.action(Hand.of(cards), Card(upcard), actions) == expected


def test_a_split_ace_that_may_not_hit_stands():
    offered = (Action.STAND, Action.SPLIT)
    assert Chart.of(HARD, SOFT).action(Hand.of("A A"), Card("2"), offered) == "stand"


def test_a_chart_is_a_value():
    assert {pickle.loads(pickle.dumps(CHART))} == {CHART}
    with pytest.raises(TypeError):
        CHART.hard[9] = CHART.hard[11]


@pytest.mark.parametrize(
    ("hard", "cause"),
    [
        ({}, "no row for hard 9"),
        (HARD | {9: "H H"}, "needs 10 codes"),
        (HARD | {9: "X " * 10}, "hard 9 against 2: unknown code 'X'"),
        (HARD | {9: "P " * 10}, "only pairs split"),
        (HARD | {22: "S " * 10}, "no such hand"),
    ],
)
def test_a_bad_chart(hard, cause):
    with pytest.raises(BadChart, match=cause):
        Chart.of(hard, SOFT)
