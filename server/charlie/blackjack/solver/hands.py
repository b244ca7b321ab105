"""The graph of a player's hands. Hands that differ only in order or suit are one node.

A rank here is a card's value less one: 0 for an ace, 9 for any ten.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.offers import offered_actions
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.stakes import HandInPlay, Stake

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

RANK_LETTERS = "A23456789T"
ACE, TEN = 0, 9
BUST = -1


class HandGraph(NamedTuple):
    """Arrays by node. Node 0 is no cards, and a card always leads to a later node or `BUST`."""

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


@lru_cache(maxsize=8192)
def offers(rules: Rules, ranks: tuple[int, ...], hands: int = 1) -> tuple[Action, ...]:
    """What the round offers these cards, as one of a seat's `hands` hands, with money to spare."""
    hand = HandInPlay(0, 0, from_split=hands > 1)
    for rank in ranks:
        hand.add(Card(RANK_LETTERS[rank]))
    if len(ranks) == rules.charlie_cards or (hands == 1 and node_of(ranks) == NATURAL):
        return ()
    stake = Stake(0, 0)
    stake.hands = [hand] * hands
    return offered_actions(hand, stake, rules)
