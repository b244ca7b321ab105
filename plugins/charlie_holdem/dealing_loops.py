"""Compiled loops that rank very many hands, from tables that phevaluator fills.

A set of cards is one number, with 13 bits for each suit, so that adding two sets joins them.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from charlie.toolkit.compiling import compiled, piece
from charlie_holdem.cards import DECK, RANKS, SUITS, strength

Sets = NDArray[np.int64]

_BITS = {card: 1 << (13 * SUITS.index(card[1]) + RANKS.index(card[0])) for card in DECK}
CARD_BITS = np.array(list(_BITS.values()))
_ONE_SUIT = 2**13 - 1


class Tables(NamedTuple):
    """Strengths of seven cards. With a flush they are found by its suit's bits in `flushes`.

    Otherwise only the ranks count. Their key has a digit in base five for each rank, and is the sum
    of `suit_keys` over the suits. `others` has the strength for each of the sorted `keys`.
    """

    flushes: NDArray[np.int16]
    suit_keys: NDArray[np.int32]
    keys: NDArray[np.int32]
    others: NDArray[np.int16]


def card_set(cards: Iterable[str]) -> int:
    return sum([_BITS[card] for card in cards])


@cache
def tables() -> Tables:
    flushes = np.zeros(_ONE_SUIT + 1, np.int16)
    for size in (5, 6, 7):
        for cards in combinations(DECK[::4], size):
            flushes[card_set(cards)] = strength(cards)
    ranks = np.array(list(combinations_with_replacement(range(13), 7)))
    ranks = ranks[(ranks[:, 4:] != ranks[:, :-4]).all(axis=1)]  # No rank comes five times.
    keys = (5**ranks).sum(axis=1)
    # Suits that go round in turn repeat no card, and make no flush.
    hands = np.array(DECK)[4 * ranks + np.arange(7) % 4][keys.argsort()]
    others = np.array([strength(hand) for hand in hands.tolist()], np.int16)
    suit_keys = (np.arange(_ONE_SUIT + 1)[:, None] >> np.arange(13) & 1) @ 5 ** np.arange(13)
    return Tables(flushes, suit_keys.astype(np.int32), np.sort(keys).astype(np.int32), others)


@piece
def _strength(tables: Tables, cards: int) -> int:
    key = 0
    for suit in range(4):
        bits = cards >> (13 * suit) & _ONE_SUIT
        # Seven cards with a flush have too few left for a full house or four of a kind.
        if tables.flushes[bits]:
            return int(tables.flushes[bits])
        key += tables.suit_keys[bits]
    return int(tables.others[np.searchsorted(tables.keys, key)])


@compiled
def strengths(tables: Tables, hands: Sets) -> Sets:
    """The strength of each set of seven cards."""
    return np.array([_strength(tables, cards) for cards in hands])


@compiled
def equities(
    tables: Tables,
    hole: int,
    board: int,
    rest: Sets,
    to_come: int,
    opponents: int,
    samples: int,
    seed: int,
) -> NDArray[np.float64]:
    """The mean share of the pot against the first opponent, the first two, and so on."""
    np.random.seed(seed)
    shares = np.zeros(opponents)
    for _ in range(samples):
        for index in range(to_come + 2 * opponents):
            other = index + int(np.random.random() * (len(rest) - index))
            rest[index], rest[other] = rest[other], rest[index]
        whole_board = board
        for index in range(to_come):
            whole_board += rest[index]
        own, sharing = _strength(tables, whole_board + hole), 1
        for rival in range(opponents):
            first = to_come + 2 * rival
            theirs = _strength(tables, whole_board + rest[first] + rest[first + 1])
            if theirs > own:
                break
            sharing += theirs == own
            shares[rival] += 1 / sharing
    return shares / samples
