"""The solver against independently computed values."""

import pytest

from charlie import Rules, score_chart, solve_chart, solve_dealer, solve_edge, solve_hand
from charlie.blackjack.strategy.chart import Chart
from tests.support.reference import cases


@pytest.mark.parametrize("case", cases("edges") + cases("edges-more-rules"))
def test_edges(case):
    assert solve_edge(Rules(**case["rules"])) == pytest.approx(case["ev"], abs=1e-9)


@pytest.mark.parametrize("case", cases("hands"))
def test_hands(case):
    solution = solve_hand(case["cards"], case["upcard"], Rules(**case["rules"]), case["shoe"])
    assert solution.actions == pytest.approx(case["ev"], abs=1e-9)


@pytest.mark.parametrize("case", cases("dealer"))
def test_dealer_odds(case):
    odds = solve_dealer(Rules(decks=case["decks"], hit_soft_17=case["hit_soft_17"]))
    assert odds[case["upcard"]] == pytest.approx(case["odds"], abs=1e-9)


@pytest.mark.parametrize("case", cases("charts"))
def test_charts(case):
    rules = Rules(**case["rules"])
    tables = {name: case[name] for name in ("hard", "soft", "pairs")}
    assert solve_chart(rules).to_dict() == tables
    assert score_chart(Chart.from_dict(tables), rules).ev == pytest.approx(case["ev"], abs=1e-7)
