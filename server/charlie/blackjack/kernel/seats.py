"""A table's playbooks as the arrays that the kernel reads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from charlie.blackjack.kernel.game import ACTIONS, Array, CompiledRules
from charlie.blackjack.kernel.shoe import COUNTS
from charlie.blackjack.solver.compiled import borrowed, piece
from charlie.blackjack.strategy.counts import HIGHEST_COUNT, LOWEST_COUNT, Count
from charlie.blackjack.strategy.playbook import Playbook, mistake

EVERY_COUNT = range(LOWEST_COUNT, HIGHEST_COUNT + 1)

# The columns of `Seats.by_count`. `AT_TABLE` is three columns, for a seat that was `OUT`, was `IN`,
# or meets a `NEW_SHOE`. Each says whether it is `IN` for this round.
CHART, BOXES, INSURES, AT_TABLE = range(4)
OUT, IN, NEW_SHOE = range(3)
COLUMNS = 8
# The columns of `Seats.habits`: its counters in the shoe, and its error rate in units of 2 ** -53.
PLAY_COUNTER, BET_COUNTER, ERROR_RATE = range(3)
HABITS = 4


class Seats(NamedTuple):
    """The playbooks."""

    plays: Array  # By chart, upcard and state.
    mistakes: Array  # By state and right play.
    by_count: Array  # By seat, count and column. `BOXES` is 0 where the seat sits out.
    habits: Array  # By seat and column.


@piece
def borrowed_seats(seats: Seats) -> Seats:
    """The seats with their arrays `borrowed`."""
    plays, mistakes, by_count, habits = seats
    return Seats(borrowed(plays), borrowed(mistakes), borrowed(by_count), borrowed(habits))


def compile_seats(
    rules: CompiledRules, playbooks: Sequence[Playbook], min_bet: int
) -> tuple[Seats, list[tuple[Count, bool]]]:
    """The seats, and the counters that their shoe must keep. Equal charts and counts are shared."""
    charts: dict[int, tuple[int, Array]] = {}
    counters: dict[tuple[Count, bool], int] = {}
    by_count = np.zeros((len(playbooks), COUNTS, COLUMNS), np.uint16)
    habits = np.zeros((len(playbooks), HABITS), np.int64)
    for seat, playbook in enumerate(playbooks):
        for index, count in enumerate(EVERY_COUNT):
            if id(chart := playbook.chart_at(count)) not in charts:
                charts[id(chart)] = len(charts), rules.plays_of(chart)
            by_count[seat, index, : AT_TABLE + 3] = [
                charts[id(chart)][0],
                playbook.boxes_at(count) if playbook.bet_at(count, min_bet) else 0,
                playbook.insures_at(count),
                *(playbook.is_in_shoe(count, was_in) for was_in in (False, True, None)),
            ]
        for column, betting in (
            (PLAY_COUNTER, False),
            (BET_COUNTER, bool(playbook.count.ace_side_count)),
        ):
            habits[seat, column] = counters.setdefault((playbook.count, betting), len(counters))
        habits[seat, ERROR_RATE] = np.ceil(playbook.error_rate * 2**53)
    mistakes = [
        ACTIONS.index(mistake(right, state.hand, tuple(state.offered)))
        for state in rules.states
        for right in ACTIONS
    ]
    plays = np.array([plays for _, plays in charts.values()]).ravel()
    return Seats(plays, np.array(mistakes, np.uint8), by_count.ravel(), habits.ravel()), [*counters]
