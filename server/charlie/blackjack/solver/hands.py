"""The graph of a player's hands. Hands that differ only in order or suit are one node.

A rank here is a card's value less one: 0 for an ace, 9 for any ten.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rule_tables import RANK_LETTERS as RANK_LETTERS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

ACE, TEN = 0, 9
BUST = -1


class HandGraph(NamedTuple):
    """Every hand that is not bust, as arrays by node.

    Node 0 is no cards, and a card always leads to a later node or `BUST`.
    """

    child: Ints
    held: Ints
    size: Ints
    total: Ints
    soft: Ints


def _build_graph() -> HandGraph:
    hands: list[tuple[int, ...]] = [()]
    for value in range(1, 11):
        hands += [h + (value,) * n for h in hands for n in range(1, (21 - sum(h)) // value + 1)]
    hands.sort(key=sum)
    held = np.array([[hand.count(value) for value in range(1, 11)] for hand in hands], np.int64)
    # Five bits a rank make each hand one number, and adding a card an addition.
    one_card = 1 << 5 * np.arange(10, dtype=np.int64)
    keys = held @ one_card
    order = np.argsort(keys)
    found = np.searchsorted(keys, keys[:, None] + one_card, sorter=order)
    hard = held @ np.arange(1, 11)
    busts = hard[:, None] + np.arange(1, 11) > 21
    child = np.where(busts, BUST, order[np.minimum(found, len(hands) - 1)]).astype(np.int64)
    soft = ((held[:, ACE] > 0) & (hard <= 11)).astype(np.int64)
    return HandGraph(child, held, held.sum(axis=1), hard + 10 * soft, soft)


GRAPH = _build_graph()


def node_of(ranks: Iterable[int]) -> int:
    """The node that holds these cards, or `BUST`."""
    node = 0
    for rank in ranks:
        node = int(GRAPH.child[node, rank])
        if node == BUST:
            break
    return node


def ranks_of(node: int) -> list[int]:
    return [rank for rank, count in enumerate(GRAPH.held[node].tolist()) for _ in range(count)]


def hand_of(ranks: Iterable[int], *, from_split: bool = False) -> Hand:
    return Hand.of([RANK_LETTERS[rank] for rank in ranks], from_split=from_split)


FIRST_HANDS = {(a, b): node_of((a, b)) for a in range(10) for b in range(a, 10)}
NATURAL = FIRST_HANDS[ACE, TEN]

# Past two cards the rules and the charts see only a hand's softness, total and size. So the nodes
# fall into classes, and the ranks of one example stand for each class.
_, _examples, CLASS_OF = np.unique(
    (GRAPH.soft * 32 + GRAPH.total) * 32 + GRAPH.size, return_index=True, return_inverse=True
)
CLASS_EXAMPLES = [tuple(ranks_of(node)) for node in _examples]
