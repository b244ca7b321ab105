"""Running sums, from which an EV and its error follow."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeVar

from charlie.blackjack.game.actions import Outcome
from charlie.core.scalars import plain

_Key = TypeVar("_Key")


@dataclass(slots=True)
class Tally:
    """Exact sums over rounds, in cents. Tallies add up to the same result in any order.

    >>> tally = Tally()
    >>> for net in (500, -500, 750, -500):
    ...     tally.add(500, net)
    >>> tally.ev, round(tally.se, 4), round(tally.sd, 4)
    (0.125, 0.6575, 1.315)
    """

    rounds: int = 0
    bets: int = 0
    net: int = 0
    bets_squared: int = 0
    net_squared: int = 0
    net_times_bets: int = 0

    def add(self, bet: int, net: int) -> None:
        self.rounds += 1
        self.bets += bet
        self.net += net
        self.bets_squared += bet * bet
        self.net_squared += net * net
        self.net_times_bets += net * bet

    def add_many(self, rounds: int, bet: int, net: int, net_squared: int) -> None:
        """Add rounds of one bet, given the sums of their results and of the results' squares."""
        self.rounds += rounds
        self.bets += rounds * bet
        self.net += net
        self.bets_squared += rounds * bet * bet
        self.net_squared += net_squared
        self.net_times_bets += net * bet

    @classmethod
    def of(cls, bets: Any, nets: Any) -> "Tally":
        """The tally of two NumPy arrays, whose type must have room for their sums of squares."""
        sums = (bets.sum(), nets.sum(), bets @ bets, nets @ nets, nets @ bets)
        return cls(len(bets), *map(plain, sums))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.rounds + other.rounds,
            self.bets + other.bets,
            self.net + other.net,
            self.bets_squared + other.bets_squared,
            self.net_squared + other.net_squared,
            self.net_times_bets + other.net_times_bets,
        )

    @property
    def ev(self) -> float | None:
        return self.net / self.bets if self.bets else None

    @property
    def se(self) -> float | None:
        """The standard error of `ev`, which is a ratio of two sums when bets vary."""
        n, bets, net = self.rounds, self.bets, self.net
        if n < 2 or not self.bets:
            return None
        # The sum of (net - ev * bet) ** 2, scaled by bets ** 2 to stay in whole numbers.
        residuals = (
            self.net_squared * bets**2
            - 2 * net * bets * self.net_times_bets
            + net**2 * self.bets_squared
        )
        return math.sqrt(max(residuals, 0) * n / ((n - 1) * bets**4))

    @property
    def sd(self) -> float | None:
        """The standard deviation of a round's result, in average bets."""
        n = self.rounds
        if n < 2 or not self.bets:
            return None
        return math.sqrt((n * self.net_squared - self.net**2) * n / ((n - 1) * self.bets**2))


@dataclass(slots=True)
class LuckFreeTally:
    """A seat's results less their luck, in cents that need not be whole.

    In `by_bets` and `by_rounds` a whole shoe counts as one round, since its rounds are correlated.
    The bets of `by_rounds` are the rounds dealt. `luck_by_count` is the luck that was taken out.
    """

    by_bets: Tally = field(default_factory=Tally)
    by_rounds: Tally = field(default_factory=Tally)
    luck_by_count: dict[int, float] = field(default_factory=dict)

    def __add__(self, other: "LuckFreeTally") -> "LuckFreeTally":
        mine, theirs = self.luck_by_count, other.luck_by_count
        luck = {count: mine.get(count, 0) + theirs.get(count, 0) for count in mine | theirs}
        return LuckFreeTally(self.by_bets + other.by_bets, self.by_rounds + other.by_rounds, luck)


@dataclass(slots=True)
class SeatTally:
    """A seat's sums: everything, the hands with their insurance, and each side bet.

    The count is the one before the bet: a playbook's own, else the Hi-Lo true count. `by_count`
    splits `main` by it, and `counts` has every round, played or sat out. `outcomes` counts hands,
    and `extra_boxes` those after the first, by count. A round's bet and result cover all its boxes.
    """

    total: Tally = field(default_factory=Tally)
    main: Tally = field(default_factory=Tally)
    side_bets: dict[str, Tally] = field(default_factory=dict)
    by_count: dict[int, Tally] = field(default_factory=dict)
    counts: Counter[int] = field(default_factory=Counter)
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    extra_boxes: Counter[int] = field(default_factory=Counter)
    luck_free: LuckFreeTally = field(default_factory=LuckFreeTally)

    @property
    def rounds_dealt(self) -> int:
        """The rounds that the seat played or sat out."""
        return max(self.counts.total(), self.total.rounds)

    def __add__(self, other: "SeatTally") -> "SeatTally":
        return SeatTally(
            self.total + other.total,
            self.main + other.main,
            _added(self.side_bets, other.side_bets),
            _added(self.by_count, other.by_count),
            self.counts + other.counts,
            self.outcomes + other.outcomes,
            self.extra_boxes + other.extra_boxes,
            self.luck_free + other.luck_free,
        )


def _added(one: dict[_Key, Tally], other: dict[_Key, Tally]) -> dict[_Key, Tally]:
    return {key: one.get(key, Tally()) + other.get(key, Tally()) for key in one | other}
