"""Many sampled shoes, as a counter sees them."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from charlie.blackjack.game.cards import DECK
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.hands import Ints
from charlie.blackjack.solver.indices.gain_model import sample_shoes
from charlie.blackjack.strategy.counts import POINTS, Count

# Tags come in halves, so the points for plays are multiples of this.
_HALF = POINTS // 2
# An upcard and a hand of three.
_MOST_SHOWN = 4


class CountedShoes:
    """Shoes at the start of a round, in columns. The first is a full one.

    `ranks` has the cards left, with a row for each rank, and `bets` the units bet on each shoe.
    """

    def __init__(
        self,
        count: Count,
        rules: Rules,
        units_at: Callable[[int], float],
        samples: int,
        random: np.random.Generator,
    ) -> None:
        for_plays, for_bets = count.points(), count.points(betting=True)
        # Cards are of one kind when neither the game nor the count tells them apart.
        kinds = Counter((card.value - 1, for_plays[card], for_bets[card]) for card in DECK)
        rank_of, play_points, bet_points = np.array(list(kinds)).T
        full = rules.decks * np.array(list(kinds.values()))
        left = sample_shoes(full.tolist(), rules, samples, random)
        seen, unseen = full[:, None] - left, left.sum(axis=0)
        first = count.first_points(rules.decks, None)
        self.ranks: Ints = np.array([left[rank_of == rank].sum(axis=0) for rank in range(10)])

        betting = zip((first + bet_points @ seen).tolist(), unseen.tolist(), strict=True)
        counts = [count.value_of_points(points, cards) for points, cards in betting]
        units = {value: units_at(value) for value in set(counts)}
        self.bets = np.array([units[value] for value in counts], np.float64)

        # Where suits matter, one card drawn from each shoe stands for its rank on the table.
        drawn = [_drawn(left[rank_of == rank], random) for rank in range(10)]
        tags = np.array([play_points[rank_of == r][drawn[r]] for r in range(10)]) // _HALF
        halves, reach = (first + play_points @ seen) // _HALF, _MOST_SHOWN * int(abs(tags).max())
        rows = range(int(halves.min()) - reach, int(halves.max()) + reach + 1)
        columns = range(int(unseen.min()) - _MOST_SHOWN, int(unseen.max()) + 1)
        # The count is looked up by halves and unseen cards, and a card is one step in that table.
        self._table = np.array([count.value_of_points(_HALF * h, n) for h in rows for n in columns])
        self._start = (halves - rows.start) * len(columns) + unseen - columns.start
        self._steps = tags * len(columns) - 1

    def counts_with(self, shown: tuple[int, ...]) -> Ints:
        """The count that a play goes by in each shoe, once these ranks are dealt from it."""
        counts: Ints = self._table[sum((self._steps[rank] for rank in shown), self._start)]
        return counts


def _drawn(left: Ints, random: np.random.Generator) -> Ints:
    """For each shoe, the row of a card drawn from these rows."""
    position = random.random(left.shape[1]) * left.sum(axis=0)
    rows: Ints = (left.cumsum(axis=0)[:-1] <= position).sum(axis=0)
    return rows
