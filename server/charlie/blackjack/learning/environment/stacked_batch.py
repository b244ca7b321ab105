"""The kernel's tables, with shoes that can be stacked for a starting hand."""

import numpy as np

from charlie.blackjack.game.cards import DECK
from charlie.blackjack.kernel.batch import Batch
from charlie.blackjack.kernel.game import Array
from charlie.blackjack.kernel.shoe import DUE, READY
from charlie.blackjack.learning.environment.starting_hand import FIRST_CARDS, StartingHand

_RANK_OF = np.array([card.value - 1 for card in DECK])


class StackedBatch(Batch):
    """A `Batch` whose next round may start with named cards."""

    def start_with(self, chosen: Array, start: StartingHand | None) -> None:
        """Set the next deal of the `chosen` tables, which are `BETTING`. `None` is any cards."""
        tables = self._tables
        if start is None:
            # A shoe that was stacked and never dealt from is shuffled again.
            tables.marks[chosen & (tables.position == 0), DUE] = 0
            return
        for table in np.flatnonzero(chosen):
            random = np.random.default_rng(tables.random[table])
            tables.cards[table] = _RANK_OF[start.shuffled(random)]
        for progress in (tables.marks, tables.position, tables.counted, tables.seen):
            progress[chosen] = 0
        # The kernel shuffles the later cards itself, which moves each table's generator on.
        # A new shoe is due as soon as a card has been dealt.
        tables.marks[chosen, READY], tables.marks[chosen, DUE] = FIRST_CARDS, 1
