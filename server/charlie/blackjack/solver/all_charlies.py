"""The chance that every hand of a split becomes a Charlie.

It matters where a dealer blackjack takes one bet from a box, since a box of Charlies loses none.
The chance of drawing given cards does not depend on their order. So the ways for a hand to become a
Charlie are kept as sets of cards with a count of their orders, and several hands' ways are combined
by joining their sets.
"""

from collections import Counter
from functools import lru_cache, reduce
from math import perm

import numpy as np

from charlie.blackjack.game.rule_tables import CHARLIE
from charlie.blackjack.solver.hands import BUST, GRAPH, Floats, Ints, node_of
from charlie.blackjack.solver.values import HIT

# A set of cards is one number with this many bits for each rank, so that joining is adding.
_BITS = 5
_LOW_RANKS = 4

# Pairs of a set of cards and the number of orders in which they make a Charlie.
_Ways = tuple[tuple[int, int], ...]


def all_charlies_chance(
    shoe: tuple[int, ...],
    rank: int,
    plan: Ints,
    ending: Ints,
    waiting: int,
    resplits: int,
    second_card: int | None,
) -> float:
    """The chance for `waiting` hands of one card, which split up to `resplits` more pairs.

    `second_card` is that of one more hand. `shoe` is without all the cards that the hands hold.
    """

    def ways(cards: list[int], *, drawn: bool) -> _Ways:
        found = Counter[tuple[int, int]]()
        for card in cards:
            found[node_of((rank, card)), _one(card) * drawn] = 1
        return _ways_to_a_charlie(found, plan, ending)

    any_card = ways(list(range(10)), drawn=True)
    no_pair = ways([card for card in range(10) if card != rank], drawn=True)

    def chance(hands: tuple[_Ways, ...], waiting: int, pairs: int) -> float:
        if waiting and pairs < resplits:
            resplit = chance(hands, waiting + 1, pairs + 1)
            return resplit + chance((*hands, no_pair), waiting - 1, pairs)
        return _chance_of_all(shoe, (*hands, *[any_card] * waiting), pairs * _one(rank))

    return chance(() if second_card is None else (ways([second_card], drawn=False),), waiting, 0)


def _one(rank: int) -> int:
    return 1 << _BITS * rank


def _ways_to_a_charlie(hands: Counter[tuple[int, int]], plan: Ints, ending: Ints) -> _Ways:
    """Play on by `plan`. `hands` counts the orders that lead to each node and set of cards."""
    charlies = Counter[int]()
    while hands:
        before, hands = hands, Counter()
        for (node, cards), orders in before.items():
            if ending[node] == CHARLIE:
                charlies[cards] += orders
            elif plan[node] == HIT:
                for card, after in enumerate(GRAPH.child[node].tolist()):
                    if after != BUST:
                        hands[after, cards + _one(card)] += orders
    return tuple(charlies.items())


@lru_cache(maxsize=256)
def _chance_of_all(shoe: tuple[int, ...], hands: tuple[_Ways, ...], also_drawn: int) -> float:
    """The chance that each hand goes one of its ways, and that `also_drawn` come in set places.

    Joining four hands would make too many sets. So two halves are joined apart, each into a matrix
    by its low cards and its high cards, and the sum over both halves is a product of matrices.
    """
    if not all(hands):
        return 0.0
    middle = len(hands) // 2
    low, high, orders = _joined((*hands[:middle], ((also_drawn, 1),)))
    other_low, other_high, other_orders = _joined(hands[middle:])
    drawn = int(_counts(np.array([also_drawn + sum(ways[0][0] for ways in hands)])).sum())
    if drawn > sum(shoe):
        return 0.0
    takes = np.array([[float(perm(count, k)) for k in range(drawn + 1)] for count in shoe])

    def ways_to_take(one: Ints, other: Ints, ranks: range) -> Floats:
        ways: Floats = reduce(np.multiply, (takes[r][one[:, None, r] + other[:, r]] for r in ranks))
        return ways

    lows = ways_to_take(low, other_low, range(_LOW_RANKS))
    highs = ways_to_take(high, other_high, range(_LOW_RANKS, 10))
    return float((orders.T @ lows @ other_orders * highs).sum()) / perm(sum(shoe), drawn)


def _joined(hands: tuple[_Ways, ...]) -> tuple[Ints, Ints, Floats]:
    """The hands' joint ways: counts of low cards, counts of high cards, and the orders by both."""
    cards, orders = np.zeros(1, np.int64), np.ones(1)
    for ways in hands:
        more_cards, more_orders = np.array(ways, np.int64).T
        cards, orders = np.add.outer(cards, more_cards), np.multiply.outer(orders, more_orders)
    low_cards = cards.ravel() % _one(_LOW_RANKS)
    low, rows = np.unique(low_cards, return_inverse=True)
    high, columns = np.unique(cards.ravel() - low_cards, return_inverse=True)
    matrix = np.zeros((len(low), len(high)))
    np.add.at(matrix, (rows, columns), orders.ravel())
    return _counts(low), _counts(high), matrix


def _counts(sets: Ints) -> Ints:
    """The count of each rank in each set of cards."""
    return sets[:, None] >> _BITS * np.arange(10) & (1 << _BITS) - 1
