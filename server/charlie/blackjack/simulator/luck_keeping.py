"""Taking the luck out of the event engine's results."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from charlie.blackjack.analysis.tally import LuckFreeTally
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.deal_log import DealLog
from charlie.blackjack.kernel.game import compile_rules
from charlie.blackjack.kernel.luck import LuckMeter
from charlie.blackjack.kernel.luck_sums import luck_free_tally
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.chart import Chart
from charlie.blackjack.strategy.counts import LOWEST_COUNT
from charlie.core.money import CENTS

_ROUNDS_AT_A_TIME = 8192


@lru_cache(maxsize=8)
def meter_for(rules: Rules, charts: tuple[Chart | None, ...]) -> LuckMeter:
    """A meter for these seats. One whose chart is not known is taken to play the best."""
    return LuckMeter(compile_rules(rules), [each or solved_game(rules).chart for each in charts])


class LuckKeeper:
    """Hears a table's rounds, and gives each seat's sums without their luck."""

    def __init__(self, rules: Rules, charts: Sequence[Chart | None]) -> None:
        self._meter = meter_for(rules, tuple(charts))
        self._log = DealLog()
        # By round and seat: the count, a box's bet, all the bets that counted, and the result.
        self._figures: list[list[list[int]]] = []
        self._tallies = [LuckFreeTally() for _ in charts]

    def add(
        self, round_: Round | None, starts_shoe: bool, counts: Sequence[int], owners: Sequence[int]
    ) -> None:
        """Note a round. `counts` is by seat, and `owners` gives the seat of each place."""
        if starts_shoe and len(self._log) >= _ROUNDS_AT_A_TIME:
            self._measure()
        boxes, figures = [0] * len(counts), [[count - LOWEST_COUNT, 0, 0, 0] for count in counts]
        for stake in round_.stakes if round_ else ():
            seat, cents = owners[stake.seat], stake.chips * CENTS
            boxes[seat] += 1
            figures[seat][1] = cents
            figures[seat][2] += 0 if round_ and round_.voided else cents
            figures[seat][3] += stake.net_cents
        self._log.add(round_, starts_shoe, boxes)
        self._figures.append(figures)

    def tallies(self) -> list[LuckFreeTally]:
        """The sums over every round. No round may be added after this."""
        self._measure()
        return self._tallies

    def _measure(self) -> None:
        deals, figures = self._log.deals(), np.array(self._figures).transpose(1, 2, 0)
        luck = self._meter.luck_in(deals)
        for seat, (counts, box_bets, bets, nets) in enumerate(figures):
            self._tallies[seat] += luck_free_tally(
                deals, luck[:, seat] * box_bets, bets, nets, counts
            )
        self._log, self._figures = DealLog(), []
