"""A mean and its standard error, from sums."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul

# A 95% interval reaches this many standard errors to each side.
Z95 = 1.959963984540054


@dataclass(slots=True)
class Moments:
    """The count, sum and sum of squares of some numbers.

    >>> moments = Moments.of([1, 3])
    >>> moments.absorb(Moments.of([5]))
    >>> moments.mean, round(moments.se, 3)
    (3.0, 1.155)
    """

    count: int = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, values: Sequence[float]) -> "Moments":
        return cls(len(values), sum(values), sum(map(mul, values, values)))

    def absorb(self, other: "Moments") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    @property
    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def se(self) -> float | None:
        n = self.count
        # Rounding can take the spread of equal numbers just below zero.
        spread = max(n * self.squares - self.total**2, 0)
        return math.sqrt(spread / (n - 1)) / n if n > 1 else None
