"""A learner's samples, of which the oldest are forgotten."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Memory:
    """The latest `size` rows. It takes room only as it fills."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._rows: Floats = np.zeros((0, 0), np.float32)
        self._added = 0

    def __len__(self) -> int:
        return min(self._added, self.size)

    def add(self, row: Floats) -> None:
        at = self._added % self.size
        if at == len(self._rows):
            self._rows = np.resize(self._rows, (min(2 * at + 1024, self.size), len(row)))
        self._rows[at] = row
        self._added += 1

    def oldest_first(self) -> Floats:
        """A copy of the rows."""
        return np.roll(self._rows[: len(self)], -(self._added % self.size), axis=0)
