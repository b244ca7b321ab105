"""A bankroll's chances, with its path taken as a Brownian motion. docs/pricing.md has the formulas.

`win` and `variance` are those of one round, in chips.
"""

import math
from statistics import NormalDist

# `math.exp` overflows a little past this.
_LARGEST_EXPONENT = 700


def trip_risk(win: float, variance: float, bankroll: float, rounds: float) -> float:
    """The chance of losing the bankroll at some time within so many rounds.

    >>> round(trip_risk(0, 100, 1000, 10_000), 4)
    0.3173
    """
    below, swing = NormalDist().cdf, math.sqrt(variance * rounds)
    ends_ruined = below((-bankroll - win * rounds) / swing)
    mirrored = math.erfc((bankroll - win * rounds) / swing / math.sqrt(2)) / 2
    weight = math.exp(min(-2 * win * bankroll / variance, _LARGEST_EXPONENT))
    return min(ends_ruined + weight * mirrored, 1.0)


def goal_chance(win: float, variance: float, bankroll: float, goal: float) -> float:
    """The chance of winning `goal` chips before losing the bankroll.

    >>> goal_chance(0, 100, 300, 100), round(goal_chance(0.5, 2500, 5000, 5000), 4)
    (0.75, 0.8808)
    """
    rate = 2 * abs(win) / variance
    if not rate:
        return bankroll / (bankroll + goal)
    chance = math.expm1(-rate * bankroll) / math.expm1(-rate * (bankroll + goal))
    return chance if win > 0 else chance * math.exp(-rate * goal)


def bankroll_for_risk(win: float, variance: float, risk: float) -> float | None:
    """The bankroll that is ever lost with this chance. There is none for a game that loses.

    >>> round(bankroll_for_risk(0.5, 2500, math.exp(-2)))
    5000
    """
    return -variance * math.log(risk) / (2 * win) if win > 0 else None
