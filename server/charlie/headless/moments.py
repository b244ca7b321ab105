"""A mean and its standard error, from exact sums."""

import math
from dataclasses import dataclass

# A 95% interval reaches this many standard errors to each side.
Z95 = 1.959963984540054


@dataclass(slots=True)
class Moments:
    """The count, sum and sum of squares of some whole numbers.

    >>> moments = Moments()
    >>> for value in (1, 3, 5):
    ...     moments.add(value)
    >>> moments.mean, round(moments.se, 3)
    (3.0, 1.155)
    """

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def mean(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def se(self) -> float | None:
        n = self.count
        return math.sqrt((n * self.squares - self.total**2) / (n - 1)) / n if n > 1 else None
