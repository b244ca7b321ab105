"""Adding up results less their luck, a shoe at a time."""

import numpy as np

from charlie.blackjack.analysis.tally import LuckFreeTally, Tally
from charlie.blackjack.kernel.deals import STARTS_SHOE, Deals
from charlie.blackjack.kernel.game import Array
from charlie.blackjack.strategy.counts import LOWEST_COUNT


def by_shoe(deals: Deals, by_round: Array) -> Array:
    """The sum of each shoe's rounds."""
    sums: Array = np.add.reduceat(
        by_round, np.flatnonzero(deals.rounds[:, STARTS_SHOE]), dtype=float
    )
    return sums


def luck_free_tally(
    deals: Deals, luck: Array, bets: Array, nets: Array, counts: Array
) -> LuckFreeTally:
    """One seat's sums. The arrays are by round: three in cents, and counts less `LOWEST_COUNT`."""
    won, rounds = by_shoe(deals, nets - luck), by_shoe(deals, np.ones(len(nets)))
    by_count = enumerate(np.bincount(counts, luck).tolist(), LOWEST_COUNT)
    return LuckFreeTally(
        Tally.of(by_shoe(deals, bets), won),
        Tally.of(rounds, won),
        {count: cents for count, cents in by_count if cents},
    )
