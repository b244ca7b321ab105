"""Playing as people do: boxes, entering and leaving, judged decks, slips and side bets by count."""

import pytest

import charlie
from charlie import CharlieError, Count, Playbook
from charlie.blackjack.strategy.counts import HI_LO


def seat_of(bot, rounds=400_000, **arguments):
    result = charlie.simulate(bot, rounds, seed=1, **arguments)
    assert result.engine == "fast"
    return result.seats[0]


def test_two_boxes_have_the_published_variance_and_covariance():
    rules = "6D S17 DAS LS RSA"
    flat = "hi-lo:spread=1,indices=false,boxes={}"
    one, two = (
        seat_of(flat.format(n), 1_500_000, rules=rules).sd_per_100 ** 2 / 2500 for n in (1, 2)
    )
    assert one == pytest.approx(1.303, abs=0.01)
    assert two / 2 - one == pytest.approx(0.479, abs=0.015)


@pytest.mark.parametrize(
    ("judged", "running", "unseen", "count"),
    [
        ({}, -7, 104, -4),
        ({"rounding": "truncate"}, -7, 104, -3),
        ({"rounding": "round"}, -7, 104, -4),
        ({"rounding": "round"}, 7, 104, 4),
        ({"deck_estimate": 1}, 9, 129, 4),
        ({"deck_estimate": 1}, 9, 130, 3),
        ({"deck_estimate": 0.5}, 9, 3, 18),
    ],
)
def test_a_true_count_as_it_is_judged(judged, running, unseen, count):
    assert Count(HI_LO.tags, **judged).value(running, unseen) == count


@pytest.mark.parametrize(
    ("habit", "at_table"),
    [
        ({"enter_at": 2}, [0, 0, 1, 1, 1, 1, 1]),
        ({"leave_below": -1}, [1, 1, 1, 1, 0, 0, 0]),
        ({"enter_at": 2, "leave_below": -1}, [0, 0, 1, 1, 0, 0, 1]),
    ],
)
def test_entering_and_leaving_a_shoe(habit, at_table):
    playbook, is_in, found = Playbook(charlie.solve_chart(), **habit), None, []
    for count in (0, 1, 2, -1, -2, 0, 3):
        found.append(is_in := playbook.is_in_shoe(count, is_in))
    assert found == at_table


def test_back_counting_gets_a_companion_and_plays_the_better_rounds():
    result = charlie.simulate(
        "hi-lo:spread=1,enter_at=2,leave_below=0", 200_000, seed=1, luck_free=True
    )
    [seat] = result.seats
    assert result.companion == "basic"
    assert 0.1 < seat.rounds_played / seat.rounds_dealt < 0.4
    assert seat.luck_free.ev_low > 0.005


def test_slips_cost_in_proportion():
    bots = (f"hi-lo:spread=1,error_rate={rate}" for rate in (0, 0.02, 0.04))
    none, some, more = (seat_of(bot, luck_free=True).luck_free.ev for bot in bots)
    assert none - some > 0.001
    assert none - more == pytest.approx(2 * (none - some), rel=0.3)


def test_a_side_bet_is_placed_only_from_its_count():
    seat = seat_of("hi-lo:side_bets_from=7", side_bets={"lucky-ladies": 1})
    wanted = sum(row.rounds_played for row in seat.by_count if row.count >= 7)
    assert seat.side_bets["lucky-ladies"].rounds_played == wanted > 0


def test_more_boxes_than_the_table_has_are_refused():
    with pytest.raises(CharlieError, match="7 boxes, but these bots may bet on 9"):
        charlie.simulate(["hi-lo:boxes=3"] * 3, 10)


def test_narration_names_each_box():
    lines = []
    charlie.simulate("hi-lo:boxes=2", 1, seed=1, narrate=lines.append)
    assert sum(" bets 5" in line for line in lines) == 2
    assert any("box 2" in line for line in lines)
