"""The value of standing, hitting and doubling on every hand that can be reached.

Under "peek" a value here is the payoff times the chance that the dealer has no blackjack. That
product needs no conditional odds, because the hole card may as well be drawn last. Dividing by
the chance at the end conditions it.
"""

from typing import NamedTuple

import numpy as np

from charlie.blackjack.game.rule_tables import (
    BUSTED,
    DEALER_BLACKJACK,
    DEALER_ENDINGS,
    DOUBLED,
    WAITING,
)
from charlie.blackjack.solver.compiled import borrowed, compiled, piece
from charlie.blackjack.solver.dealer import dealer_odds
from charlie.blackjack.solver.hands import BUST, Floats, HandGraph, Ints

# The columns of a node's values. `PLAYED` follows the plan, and `STAND_DOUBLED` is the value of a
# hand that a double has brought to the node.
STAND, HIT, DOUBLE, PLAYED, STAND_DOUBLED = range(5)
NO_RANK = -1

_VISIT, _STAND, _HIT, _DOUBLE = 1, 2, 4, 8


class Terms(NamedTuple):
    """The rules against one upcard, as arrays."""

    blackjack_rank: int  # The dealer's second card that makes a blackjack, or `NO_RANK`.
    pays: Floats  # By ending and dealer's ending. Under "peek", a dealer blackjack counts as 0.
    ending: Ints  # By node.
    may_hit: Ints  # By node.


@piece
def closed_value(pays: Floats, ending: int, blackjack_chance: float) -> float:
    """The value of a hand that is not compared, to which only a dealer blackjack can matter."""
    usual = pays[ending, 0]
    return float(usual + blackjack_chance * (pays[ending, DEALER_BLACKJACK] - usual))


@compiled
def value_hands(
    graph: HandGraph, tree: Ints, terms: Terms, shoe: Ints, roots: Ints, plan: Ints, choose: bool
) -> tuple[Floats, bool]:
    """Values by node and column, and whether the shoe suffices.

    `plan` is the play for each node. With `choose`, every play is valued, and the better of
    hitting and standing is written to it. `shoe` still holds each node's own cards.
    """
    child, held, size = graph.child, graph.held, graph.size
    blackjack_rank, ending, may_hit = terms.blackjack_rank, terms.ending, terms.may_hit
    pays = borrowed(terms.pays)
    cards = 0
    for rank in range(10):
        cards += shoe[rank]

    wanted = np.zeros(len(size), np.int64)
    for root in roots:
        wanted[root] = _VISIT
    standing = np.zeros(len(size), np.int64)
    stands = 0
    for node in range(len(size)):
        if wanted[node] & _VISIT and ending[node] >= WAITING:
            if not choose:
                wanted[node] |= _STAND << plan[node]
            elif may_hit[node]:
                wanted[node] |= _STAND | _HIT | (_DOUBLE if size[node] == 2 else 0)
            else:
                wanted[node] |= _STAND
            if wanted[node] & (_HIT | _DOUBLE):
                mark = (_VISIT if wanted[node] & _HIT else 0) | (
                    _STAND if wanted[node] & _DOUBLE else 0
                )
                for rank in range(10):
                    if shoe[rank] > held[node, rank] and child[node, rank] != BUST:
                        wanted[child[node, rank]] |= mark
        if wanted[node] & _STAND:
            standing[stands] = node
            stands += 1

    values = np.zeros((len(size), 5))
    suffices = True
    odds = dealer_odds(tree, shoe, held, standing[:stands])
    for index in range(stands):
        node = standing[index]
        finishes = single = doubled = 0.0
        row = np.uint64(ending[node])
        for dealer in range(DEALER_ENDINGS):
            chance = odds[index, dealer]
            finishes += chance
            single += chance * pays[row, dealer]
            doubled += chance * pays[row + np.uint64(DOUBLED), dealer]
        values[node, STAND], values[node, STAND_DOUBLED] = single, doubled
        if finishes < 1 - 1e-11:
            suffices = False

    for node in range(len(size) - 1, -1, -1):
        if not wanted[node] & _VISIT:
            continue
        left = cards - size[node]
        fatal = (
            0 if blackjack_rank == NO_RANK else shoe[blackjack_rank] - held[node, blackjack_rank]
        )
        if ending[node] < WAITING:
            values[node, PLAYED] = closed_value(pays, ending[node], fatal / left)
            continue
        if wanted[node] & (_HIT | _DOUBLE):
            # The dealer always takes a second card.
            if left < 2:
                return values, False
            for rank in range(10):
                chance = (shoe[rank] - held[node, rank]) / left
                after = child[node, rank]
                if chance > 0 and after == BUST:
                    blackjack = (fatal - (rank == blackjack_rank)) / (left - 1)
                    values[node, HIT] += chance * closed_value(pays, BUSTED, blackjack)
                    values[node, DOUBLE] += chance * closed_value(pays, DOUBLED + BUSTED, blackjack)
                elif chance > 0:
                    values[node, HIT] += chance * values[after, PLAYED]
                    values[node, DOUBLE] += chance * values[after, STAND_DOUBLED]
            if choose and values[node, HIT] > values[node, STAND]:
                plan[node] = HIT
        values[node, PLAYED] = values[node, plan[node]]
    return values, suffices
