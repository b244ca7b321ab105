"""Pricing a saved run, and the money questions."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest

import charlie
from charlie import CharlieError
from charlie.blackjack.analysis.money_questions import goal_chance, trip_risk

RAMP = {1: 2, 2: 4, 3: 8}


@pytest.fixture(scope="module")
def run():
    return charlie.simulate("hi-lo:spread=12,boxes={2=2}", 1_000_000, seed=1, luck_free=True)


@pytest.mark.parametrize("win", [0.05, 0, -0.05])
def test_the_formulas_agree_with_random_walks(win):
    paths = np.random.default_rng(1).normal(win, 1, (3000, 1500)).cumsum(axis=1)
    # A walk in steps overshoots a barrier by 0.58 deviations, where a smooth path only touches it.
    ruined, arrived = paths <= -20 + 0.58, paths >= 10 - 0.58
    assert ruined[:, :400].any(axis=1).mean() == pytest.approx(trip_risk(win, 1, 20, 400), abs=0.03)
    first = (ruined | arrived).argmax(axis=1)
    assert arrived[range(3000), first].mean() == pytest.approx(
        goal_chance(win, 1, 20, 10), abs=0.03
    )


def test_a_hopeless_game_overflows_nothing():
    assert trip_risk(-5, 1, 1e6, 1e9) == 1
    assert trip_risk(-5, 1, 1e6, 10) == goal_chance(-5, 1, 1e6, 1e6) == 0


def test_another_ramp_is_priced_as_playing_it_would_be(run):
    priced = charlie.price(run, ramp=RAMP)
    spec = f"hi-lo:{priced.option},boxes={{2=2}}"
    [played] = charlie.simulate(spec, 1_000_000, seed=1, luck_free=True).seats
    assert priced.win_per_100 == pytest.approx(played.luck_free.win_per_100, rel=0.001)
    assert priced.sd_per_100 == pytest.approx(played.sd_per_100, rel=0.01)
    assert priced.win_per_100_se >= played.luck_free.win_per_100_se


def test_the_bankroll_for_a_risk_has_that_risk(run):
    asked = charlie.price(run, risk=0.01, rounds_per_hour=50)
    assert asked.win_per_hour == pytest.approx(run.seats[0].luck_free.win_per_100 / 2)
    assert charlie.price(run, bankroll=asked.bankroll_for_risk).risk_of_ruin == pytest.approx(0.01)


def test_half_kelly_bets_half_as_much_in_chips_that_can_be_placed(run):
    full, half = (
        charlie.price(run, bankroll=40_000, spread=10, kelly=k, round_to=5) for k in (1, 0.5)
    )
    assert (full.kelly, half.kelly) == pytest.approx((1, 0.5), rel=0.2)
    assert half.risk_of_ruin < full.risk_of_ruin / 3
    assert all(step.chips % 5 == 0 for step in full.steps + half.steps)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_is_priced_like_its_run(run, command, encoding):
    run.write_report("run.json")
    Path("run.json").write_text(Path("run.json").read_text(), encoding)
    _, out, _ = command("price", "run.json", "--ramp", "{1=2,2=4,3=8}", "--hours", 10, "--json")
    assert json.loads(out)["trip_risk"] == charlie.price(run, ramp=RAMP, hours=10).trip_risk
    assert "Chance of winning 1,000 first" in command("price", "run.json", "--goal", "1k")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seat": 2}, "seats 1 to 1"),
        ({"risk": 5}, "such as 0.05"),
        ({"hours": -1}, "hours must be a number above 0"),
        ({"ramp": RAMP, "spread": 4}, "cannot go with"),
        ({"ramp": [1, 2]}, "maps counts to units"),
        ({"ramp": {0: 0}}, "sit out every round"),
    ],
)
def test_bad_questions_name_their_cause(run, arguments, cause):
    with pytest.raises(CharlieError, match=cause):
        charlie.price(run, **arguments)


@pytest.mark.parametrize("text", ["", "[]", '{"seats": []}', "bot,ev"])
def test_another_file_is_refused(tmp_path, text):
    (tmp_path / "other.json").write_text(text)
    with pytest.raises(CharlieError, match="is not a run that"):
        charlie.price(tmp_path / "other.json")


def test_a_report_states_its_system_and_a_command_that_repeats_it(command):
    first = charlie.simulate("zen:spread=4", 5000, rules="2D H17 75%", luck_free=True, max_bet=50)
    again = json.loads(command(*shlex.split(first.command)[1:], "--json")[1])
    assert again["seats"] == json.loads(json.dumps(first.to_dict()["seats"]))
    page = first._repr_html_()
    assert all(words in page for words in ("A -1, 2 +1", "stand hard 16 against T", "--luck-free"))
    assert first.to_pandas()["luck_free.ev"][0] == first.seats[0].luck_free.ev
    assert first.to_pandas("count").rounds_dealt.sum() == 5000
