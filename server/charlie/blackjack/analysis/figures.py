"""The figures that counters judge a game by. docs/results.md gives the formulas."""

import math
from dataclasses import dataclass

from charlie.blackjack.analysis.tally import Tally
from charlie.core.money import CENTS
from charlie.headless.moments import Z95


@dataclass(frozen=True, slots=True)
class Prospects:
    """What a way of betting earns and risks, over the rounds dealt. Amounts are in chips.

    `_low` and `_high` are the ends of a 95% interval. N0 has none for a win that may be a loss.
    """

    win_per_100: float | None = None
    win_per_100_se: float | None = None
    sd_per_100: float | None = None
    risk_of_ruin: float | None = None
    risk_of_ruin_low: float | None = None
    risk_of_ruin_high: float | None = None
    n0: float | None = None
    n0_low: float | None = None
    n0_high: float | None = None
    score: float | None = None
    score_low: float | None = None
    score_high: float | None = None


def prospects(
    win: float, variance: float, rounds: float, bankroll: float, overstated_by: float = 0
) -> Prospects:
    """From the mean and variance of a round's result in chips, as measured over `rounds`.

    The variance is known far better than the win, so the intervals are the figures at the ends of
    the win's own. `overstated_by` lowers the bad end, for bets that were fitted to these rounds.

    >>> found = prospects(0.5, 2500, 1_000_000, 5000)
    >>> found.win_per_100, round(found.risk_of_ruin, 4), found.n0, found.score
    (50.0, 0.1353, 10000.0, 100.0)
    >>> round(found.score_low, 1), round(found.score_high, 1)
    (64.6, 143.0)
    """
    se = math.sqrt(variance / rounds)
    risk, n0, score = _risk_n0_and_score(win, variance, bankroll)
    worst = _risk_n0_and_score(win - overstated_by - Z95 * se, variance, bankroll)
    best = _risk_n0_and_score(win + Z95 * se, variance, bankroll)
    return Prospects(
        *(100 * win, 100 * se, 10 * math.sqrt(variance)),
        *(risk, best[0], worst[0]),
        *(n0, best[1], worst[1]),
        *(score, worst[2], best[2]),
    )


def _risk_n0_and_score(
    win: float, variance: float, bankroll: float
) -> tuple[float, float | None, float | None]:
    if win <= 0:
        return 1.0, None, 0.0
    if variance == 0:
        return 0.0, 0.0, None
    return math.exp(-2 * win * bankroll / variance), variance / win**2, 1e6 * win**2 / variance


def measured_prospects(tally: Tally, dealt: int, bankroll: float) -> Prospects:
    """Of the rounds in `tally`, among `dealt` rounds whose others were sat out."""
    win = tally.net / (dealt * CENTS) if dealt else None
    if win is None or (variance := variance_of(tally, dealt)) is None:
        return Prospects(None if win is None else 100 * win)
    return prospects(win, variance, dealt, bankroll)


def variance_of(tally: Tally, dealt: int) -> float | None:
    """The variance of a round's result in chips, among `dealt` rounds whose others were sat out."""
    if dealt < 2 or not tally.rounds:
        return None
    return (dealt * tally.net_squared - tally.net**2) / (dealt * (dealt - 1) * CENTS**2)
