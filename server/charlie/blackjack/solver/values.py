"""The value of standing, hitting and doubling on every hand that can be reached.

Under "peek" a value here is the payoff times the chance that the dealer has no blackjack. That
product needs no conditional odds, because the hole card may as well be drawn last. Dividing by
the chance at the end conditions it.
"""

from typing import NamedTuple

import numpy as np

from charlie.blackjack.solver.compiled import compiled
from charlie.blackjack.solver.dealer import BLACKJACK, BUSTED, dealer_odds
from charlie.blackjack.solver.hands import BUST, Floats, HandGraph, Ints

STAND, HIT, DOUBLE, PLAYED = range(4)
NO_PEEK = -1

_VISIT, _STAND, _HIT, _DOUBLE = 1, 2, 4, 8


class Terms(NamedTuple):
    """`peeked_rank` would have made the dealer a blackjack, and is known not to be in the hole."""

    peeked_rank: int
    charlie_cards: int
    charlie_pays: float


@compiled
def value_hands(
    graph: HandGraph, tree: Ints, terms: Terms, shoe: Ints, roots: Ints, plan: Ints, choose: bool
) -> tuple[Floats, bool]:
    """Values by node and by `STAND`, `HIT`, `DOUBLE` and `PLAYED`, and whether the shoe suffices.

    `plan` is the play for each node. With `choose`, every play is valued, and the better of
    hitting and standing is written to it. `shoe` still holds each node's own cards.
    """
    child, held, size, total, soft = graph
    peeked, charlie_cards, charlie_pays = terms
    cards = 0
    for rank in range(10):
        cards += shoe[rank]

    wanted = np.zeros(len(size), np.int64)
    for root in roots:
        wanted[root] = _VISIT
    standing = np.zeros(len(size), np.int64)
    stands = 0
    for node in range(len(size)):
        if wanted[node] & _VISIT and size[node] != charlie_cards:
            if not choose:
                wanted[node] |= _STAND << plan[node]
            elif total[node] < 21 or (charlie_cards and soft[node]):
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

    values = np.zeros((len(size), 4))
    suffices = True
    odds = dealer_odds(tree, shoe, held, standing[:stands])
    for index in range(stands):
        node = standing[index]
        value = odds[index, BUSTED] - (odds[index, BLACKJACK] if peeked == NO_PEEK else 0.0)
        finishes = odds[index, BUSTED] + odds[index, BLACKJACK]
        for dealer in range(17, 22):
            chance = odds[index, dealer - 17]
            finishes += chance
            if dealer != total[node]:
                value += chance if dealer < total[node] else -chance
        values[node, STAND] = value
        if finishes < 1 - 1e-11:
            suffices = False

    for node in range(len(size) - 1, -1, -1):
        if not wanted[node] & _VISIT:
            continue
        left = cards - size[node]
        fatal = 0 if peeked == NO_PEEK else shoe[peeked] - held[node, peeked]
        if size[node] == charlie_cards:
            values[node, PLAYED] = charlie_pays * (1 - fatal / left)
            continue
        if wanted[node] & (_HIT | _DOUBLE):
            # The dealer always takes a second card.
            if left < 2:
                return values, False
            for rank in range(10):
                chance = (shoe[rank] - held[node, rank]) / left
                after = child[node, rank]
                if chance > 0 and after == BUST:
                    loss = chance * (1 - (fatal - (rank == peeked)) / (left - 1))
                    values[node, HIT] -= loss
                    values[node, DOUBLE] -= 2 * loss
                elif chance > 0:
                    values[node, HIT] += chance * values[after, PLAYED]
                    values[node, DOUBLE] += 2 * chance * values[after, STAND]
            if choose and values[node, HIT] > values[node, STAND]:
                plan[node] = HIT
        values[node, PLAYED] = values[node, plan[node]]
    return values, suffices
