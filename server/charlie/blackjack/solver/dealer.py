"""The dealer's odds, for many players' hands at once.

The chance of drawing given cards does not depend on their order. So each way for the dealer to
finish is one set of cards with a count of its legal orders, and sets that start alike share
their arithmetic in a tree. The tree is walked once for `LANES` hands, which the CPU vectorises.
"""

from collections import Counter
from functools import cache

import numpy as np

from charlie.blackjack.game.rule_tables import (
    DEALER_22,
    DEALER_BUST,
    DEALER_ENDINGS,
    RuleTables,
    dealer_ending,
)
from charlie.blackjack.solver.compiled import compiled
from charlie.blackjack.solver.hands import Floats, Ints

_NAMES = ("17", "18", "19", "20", "21", "blackjack", "bust", "22")

LANES = 32
_MOST_DRAWS = 12
_BRANCH = -1


@cache
def dealer_tree(upcard: int, draws_on: frozenset[tuple[int, bool]]) -> Ints:
    """Rows of (depth, rank, copies, outcome or `_BRANCH`, cards drawn, orders), depth first."""
    finished: Counter[tuple[tuple[int, ...], int]] = Counter()
    drawing = Counter[tuple[int, ...]]({(): 1})
    while drawing:
        before, drawing = drawing, Counter()
        for ranks, orders in before.items():
            for rank in range(10):
                drawn = tuple(sorted((*ranks, rank)))
                outcome = dealer_ending(draws_on, (upcard, *drawn))
                if outcome is None:
                    drawing[drawn] += orders
                else:
                    finished[drawn, outcome] += orders
    rows = []
    branches: set[tuple[tuple[int, int], ...]] = set()
    paths = [(tuple(Counter(ranks).items()), o, n) for (ranks, o), n in finished.items()]
    for path, outcome, orders in sorted(paths):
        for depth in range(1, len(path)):
            if path[:depth] not in branches:
                branches.add(path[:depth])
                rows.append((depth - 1, *path[depth - 1], _BRANCH, 0, 0))
        rows.append((len(path) - 1, *path[-1], outcome, sum(n for _, n in path), orders))
    return np.array(rows, np.int64)


def named_odds(odds: Floats, tables: RuleTables) -> list[tuple[str, int, float]]:
    """The name, number and chance of each ending. A 22 that pays like a bust counts as one."""
    chances = dict(enumerate(np.abs(odds).tolist()))
    if all(pays[DEALER_22] == pays[DEALER_BUST] for pays in tables.pays):
        chances[DEALER_BUST] += chances.pop(DEALER_22)
    return [(_NAMES[ending], ending, chance) for ending, chance in chances.items()]


@compiled
def dealer_odds(tree: Ints, shoe: Ints, held: Ints, nodes: Ints) -> Floats:
    """Each outcome's odds with each node's cards out of `shoe`. A short shoe sums under 1."""
    odds = np.zeros((len(nodes), DEALER_ENDINGS))
    ways = np.ones((10, _MOST_DRAWS + 1, LANES))
    share = np.ones((_MOST_DRAWS + 1, LANES))
    product = np.ones((11, LANES))
    sums = np.zeros((DEALER_ENDINGS, LANES))
    left = np.zeros((11, LANES))
    for first in range(0, len(nodes), LANES):
        used = min(LANES, len(nodes) - first)
        for lane in range(used):
            left[10, lane] = 0
            for rank in range(10):
                left[rank, lane] = shoe[rank] - held[nodes[first + lane], rank]
                left[10, lane] += left[rank, lane]
        for drawn in range(_MOST_DRAWS):
            for rank in range(10):
                for lane in range(LANES):
                    ways[rank, drawn + 1, lane] = ways[rank, drawn, lane] * (
                        left[rank, lane] - drawn
                    )
            for lane in range(LANES):
                cards = left[10, lane] - drawn
                share[drawn + 1, lane] = share[drawn, lane] / cards if cards > 0 else 0.0
        for outcome in range(DEALER_ENDINGS):
            for lane in range(LANES):
                sums[outcome, lane] = 0.0
        for row in range(len(tree)):
            # Unsigned indices spare numba's check for negative ones, which blocks vectorising.
            depth, deeper = np.uint64(tree[row, 0]), np.uint64(tree[row, 0] + 1)
            kind, copies = np.uint64(tree[row, 1]), np.uint64(tree[row, 2])
            if tree[row, 3] == _BRANCH:
                for lane in range(LANES):
                    product[deeper, lane] = product[depth, lane] * ways[kind, copies, lane]
            else:
                result, size, orders = (
                    np.uint64(tree[row, 3]),
                    np.uint64(tree[row, 4]),
                    tree[row, 5],
                )
                for lane in range(LANES):
                    chance = product[depth, lane] * ways[kind, copies, lane] * share[size, lane]
                    sums[result, lane] += orders * chance
        for lane in range(used):
            for outcome in range(DEALER_ENDINGS):
                odds[first + lane, outcome] = sums[outcome, lane]
    return odds
