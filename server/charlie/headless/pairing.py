"""EVs and their differences, with the shoe as the unit of chance."""

import math
from collections.abc import Mapping, Sequence

import numpy as np


class ShoeSums:
    """Exact sums of each bot's net and bets in a shoe, and of all their products.

    An EV is a ratio of two sums. Its error comes from each shoe's residual, net - EV * bets, and
    a difference's error from the difference of two bots' residuals on the same shoe.
    """

    def __init__(self, bots: int) -> None:
        self.shoes = 0
        self._sums = np.zeros(2 * bots, dtype=object)
        self._products = np.zeros((2 * bots, 2 * bots), dtype=object)

    def add(self, shoes: int, played: Mapping[int, tuple[Sequence[int], Sequence[int]]]) -> None:
        """One heat: each bot's nets and bets, by its place. 64 bits hold a heat's sums."""
        rows = np.zeros((len(self._sums), shoes), dtype=np.int64)
        for place, (nets, bets) in played.items():
            rows[2 * place], rows[2 * place + 1] = nets, bets
        self.shoes += shoes
        self._sums += rows.sum(axis=1).astype(object)
        self._products += (rows @ rows.T).astype(object)

    def totals(self, place: int) -> tuple[int, int]:
        """The net and the initial bets, in cents."""
        return self._sums[2 * place], self._sums[2 * place + 1]

    def ev(self, place: int) -> tuple[float | None, float | None]:
        """The EV and its standard error."""
        net, bets = self.totals(place)
        if not bets:
            return None, None
        return net / bets, self._error({2 * place: bets, 2 * place + 1: -net}, bets**2)

    def difference(self, one: int, other: int) -> tuple[float, float | None]:
        """The first EV less the second, and its standard error. Both bots must have bet."""
        (net, bets), (their_net, their_bets) = self.totals(one), self.totals(other)
        weights = {
            2 * one: bets * their_bets**2,
            2 * one + 1: -net * their_bets**2,
            2 * other: -their_bets * bets**2,
            2 * other + 1: their_net * bets**2,
        }
        gap = (net * their_bets - their_net * bets) / (bets * their_bets)
        return gap, self._error(weights, (bets * their_bets) ** 2)

    def _error(self, weights: Mapping[int, int], scale: int) -> float | None:
        if self.shoes < 2:
            return None
        pairs = weights.items()
        squares = sum(a * b * self._products[i, j] for i, a in pairs for j, b in pairs)
        return math.sqrt(squares * self.shoes / ((self.shoes - 1) * scale**2))
