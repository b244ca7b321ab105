"""The figures that counters judge a game by. docs/results.md gives the formulas."""

import math
from dataclasses import dataclass

from charlie.game.money import CENTS
from charlie.simulator.tally import Tally

Z95 = 1.959963984540054


@dataclass(frozen=True, slots=True)
class Prospects:
    """What a way of betting earns and risks, over the rounds dealt. Amounts are in chips."""

    win_per_100: float | None
    win_per_100_se: float | None
    sd_per_100: float | None
    risk_of_ruin: float | None
    n0: float | None
    score: float | None


def prospects(win: float, variance: float, rounds: int, bankroll: float) -> Prospects:
    """From the mean and variance of a round's result in chips, as measured over `rounds`.

    >>> found = prospects(0.5, 2500, 1_000_000, 5000)
    >>> found.win_per_100, round(found.risk_of_ruin, 4), found.n0, found.score
    (50.0, 0.1353, 10000.0, 100.0)
    """
    spread = (100 * win, 100 * math.sqrt(variance / rounds), 10 * math.sqrt(variance))
    if win <= 0:
        return Prospects(*spread, risk_of_ruin=1.0, n0=None, score=0.0)
    if variance == 0:
        return Prospects(*spread, risk_of_ruin=0.0, n0=0.0, score=None)
    risk = math.exp(-2 * win * bankroll / variance)
    return Prospects(*spread, risk, n0=variance / win**2, score=1e6 * win**2 / variance)


def measured_prospects(tally: Tally, dealt: int, bankroll: float) -> Prospects:
    """Of the rounds in `tally`, among `dealt` rounds whose others were sat out."""
    win = tally.net / (dealt * CENTS) if dealt else None
    if win is None or dealt < 2 or not tally.rounds:
        return Prospects(None if win is None else 100 * win, None, None, None, None, None)
    variance = (dealt * tally.net_squared - tally.net**2) / (dealt * (dealt - 1) * CENTS**2)
    return prospects(win, variance, dealt, bankroll)
