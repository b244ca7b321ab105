"""A sliding memory of decisions. Those with equal features are kept as one row of sums."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Row = tuple[float, ...]

# Each round belongs to one fold, for cross-validation.
FOLDS = 5


@dataclass(slots=True)
class Block:
    """Some rounds. A row's sums are, by fold: the count, the labels, and their squares."""

    rounds: int = 0
    sums: dict[Row, Floats] = field(default_factory=dict)

    def of(self, row: Row) -> Floats:
        if row not in self.sums:
            self.sums[row] = np.zeros((FOLDS, 3))
        return self.sums[row]

    def add(self, row: Row, label: float) -> None:
        """Note a decision of the round that is being played."""
        self.of(row)[self.rounds % FOLDS] += (1, label, label * label)

    def arrays(self) -> tuple[Floats, Floats]:
        return np.array(list(self.sums), np.float64), np.array(list(self.sums.values()))


@dataclass(slots=True)
class Memory:
    """`fresh` has the rounds since the last fit, and `blocks` those before, oldest first."""

    blocks: list[Block] = field(default_factory=list)
    fresh: Block = field(default_factory=Block)

    def slide(self, most_rounds: int) -> None:
        """Take in the fresh block, and forget the oldest ones that no longer fit."""
        if self.fresh.rounds:
            self.blocks, self.fresh = [*self.blocks, self.fresh], Block()
        while len(self.blocks) > 1 and sum(block.rounds for block in self.blocks) > most_rounds:
            del self.blocks[0]

    def merged(self) -> Block:
        whole = Block()
        for block in (*self.blocks, self.fresh):
            whole.rounds += block.rounds
            for row, sums in block.sums.items():
                whole.of(row)[:] += sums
        return whole
