"""Luck-free figures: unbiased, with honest intervals, and far tighter than the real chips'."""

import json

import pytest

import charlie
from charlie import Bet, Rules
from charlie.blackjack.game.rules import PRESETS
from charlie.blackjack.kernel.table import KernelTable
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.headless.moments import Z95
from tests.support.differential import LATER_RULES


def seat_of(bot, rounds, **arguments):
    return charlie.simulate(bot, rounds, seed=1, luck_free=True, **arguments).seats[0]


@pytest.mark.parametrize("changes", [*PRESETS.values(), *LATER_RULES], ids=str)
@pytest.mark.parametrize("bot", ["basic", "b9"])
def test_off_the_top_it_is_the_solvers_ev(changes, bot):
    rules = Rules(**changes).replace(penetration=0)
    chart = BlackjackRegistry.discover().create_bot(bot).chart_for(rules)
    calm = seat_of(bot, 100_000, rules=rules).luck_free
    assert abs(calm.ev - charlie.score_chart(chart, rules).ev) < 4 * calm.se < 0.001


def test_a_python_bot_that_plays_badly_on_two_boxes_is_measured_without_bias():
    class Mimic(charlie.Bot):
        def bet(self, betting):
            return Bet(5, boxes=2)

        def play(self, turn):
            return "hit" if turn.hand.total < 17 else "stand"

    rules = Rules(penetration=0)
    chart = BlackjackRegistry.discover().create_bot("dealer").playbook(rules, 5, 5).chart
    seat = seat_of(Mimic, 10_000, rules=rules)
    assert seat.initial_bets_cents == 10_000 * 2 * 500
    assert abs(seat.luck_free.ev - charlie.score_chart(chart, rules).ev) < 4 * seat.luck_free.se
    assert seat.luck_free.gain > 20


@pytest.mark.parametrize(
    ("bot", "rules"),
    [
        ("basic", Rules()),
        ("hi-lo:spread=12", Rules()),
        ("hi-lo:spread=4", Rules(decks=1, penetration=0.95)),
    ],
)
def test_the_interval_covers_the_truth_about_95_times_in_100(bot, rules):
    playbook = BlackjackRegistry.discover().create_bot(bot).playbook(rules, 5, 500)
    table = KernelTable(rules, [playbook], 5, luck_free=True)
    runs = [table.play(20_000, seed)[0][0] for seed in range(100)]
    pooled = sum(runs[1:], runs[0]).luck_free.by_bets
    calm = [run.luck_free.by_bets for run in runs]
    assert 89 <= sum(abs(each.ev - pooled.ev) < Z95 * each.se for each in calm) <= 99
    # The real chips are the judge of whether the pooled figure is itself the truth.
    [real], _ = KernelTable(rules, [playbook], 5).play(20_000_000, "real")
    assert abs(pooled.ev - real.total.ev) < 4 * (real.total.se**2 + pooled.se**2) ** 0.5


@pytest.mark.parametrize(("bot", "gain"), [("basic", 50), ("hi-lo:spread=12", 25)])
@pytest.mark.parametrize("engine", ["fast", "events"])
def test_it_needs_far_fewer_rounds_and_changes_no_other_figure(bot, gain, engine):
    calm = charlie.simulate(bot, 12_000, seed=1, engine=engine, luck_free=True).seats[0]
    plain = charlie.simulate(bot, 12_000, seed=1, engine=engine).seats[0]
    assert calm.luck_free.gain > gain
    assert plain.luck_free is None
    assert (calm.net_cents, calm.sd_per_100, calm.score) == (
        plain.net_cents,
        plain.sd_per_100,
        plain.score,
    )


def test_precision_goes_by_the_luck_free_interval(command):
    _, out, _ = command("simulate", "--luck-free", "--precision", 0.001, "--seed", 1, "--json")
    result = json.loads(out)
    [seat] = result["seats"]
    assert Z95 * seat["luck_free"]["se"] <= 0.001 < Z95 * seat["se"]
    assert result["rounds"] <= 100_000
    assert {"ev", "se", "win_per_100", "score"} <= seat["luck_free"].keys()


def test_a_shoe_that_may_not_be_even_gets_a_reason_instead():
    result = charlie.simulate("basic", 10, shoe="scripted:cards=T 9 T 8", luck_free=True)
    assert result.seats[0].luck_free is None
    assert "not known of the shoe 'scripted" in result.notes[0]


def test_workers_and_a_record_change_nothing(tmp_path):
    bot = "hi-lo:boxes={2=2},error_rate=0.1"
    alone = seat_of(bot, 3000, side_bets={"21+3": 1})
    recorded = seat_of(bot, 3000, side_bets={"21+3": 1}, record=tmp_path / "rounds.jsonl")
    assert recorded.net_cents == alone.net_cents
    assert recorded.luck_free.ev == pytest.approx(alone.luck_free.ev)


def test_the_arena_gives_each_bot_its_luck_free_figures(command):
    arena = ["arena", "--bot", "basic", "--bot", "b9", "--rule", "penetration=0", "--json"]
    result = json.loads(command(*arena, "--rounds", 4000, "--seed", 1)[1])
    rules = Rules(penetration=0)
    for standing in result["standings"]:
        chart = BlackjackRegistry.discover().create_bot(standing["bot"]).chart_for(rules)
        calm = standing["luck_free"]
        assert abs(calm["ev"] - charlie.score_chart(chart, rules).ev) < 4 * calm["se"]
        assert calm["se"] < standing["se"] / 7
