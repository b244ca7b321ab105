"""What a network is shown. All of it is known to the player, and none of it says what is good.

A hand's cards come in sorted slots, and each is described by how it stands to the others. Plain
suits thus need no names, and what is learned about one holds for all three.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from charlie.toolkit.compiling import compiled, piece
from charlie_briscola.cards import ALL_POINTS, HAND_SIZE, RANKS, SUITS
from charlie_briscola.learning.batch import (
    BEATS,
    CARDS,
    DRAWING_TRICKS,
    FIRST_TRUMP,
    NO_CARD,
    POINTS,
    STRENGTH,
    SUIT,
    TRICKS,
    TRUMP_SUIT,
)

Floats = NDArray[np.float32]

_RANKS, _SUITS = len(RANKS), len(SUITS)
_CARD_OF = np.zeros((_SUITS, _RANKS), np.int64)
_CARD_OF[SUIT, STRENGTH] = np.arange(CARDS)
# A score is given as the marks that it has reached, which lie closer as a win comes near.
_MARKS = np.array([10, 20, 28, 34, 38, 42, 46, 48, 50, 52, 54, 56, 57, 58, 59, 60, 61])

_CARD_SIZE = _RANKS + 2
_TABLE_SIZE = (HAND_SIZE + 2) * _CARD_SIZE + 3 * HAND_SIZE
_PAST_SIZE = HAND_SIZE * (_RANKS + 2) + 2 * _RANKS + 1 + 2 * (len(_MARKS) + 1) + TRICKS + 1
STATE_SIZE = _TABLE_SIZE + _PAST_SIZE
GLANCE_SIZE = _TABLE_SIZE + HAND_SIZE * _SUITS
TRICK_SIZE = CARDS + _CARD_SIZE + 4


@compiled
def state_features(games: Any) -> Floats:
    """The whole state as each mover knows it: the table, the cards still unseen and the score."""
    rows = np.zeros((len(games), STATE_SIZE), np.float32)
    unseen = np.zeros(CARDS + 1, np.bool_)
    for index in range(len(games)):
        game, row = games[index], rows[index]
        for card in range(CARDS):
            unseen[card] = not game.played[card]
        for slot in range(HAND_SIZE):
            unseen[game.hands[game.mover][slot]] = False
        unseen[game.led] = False
        if game.trick < DRAWING_TRICKS:
            unseen[game.turned] = False
        _write_table(game, row)
        at = _write_unseen(game, unseen, row, _TABLE_SIZE)
        for points in (game.points[game.mover], game.points[1 - game.mover]):
            for mark in range(len(_MARKS)):
                row[at + mark] = points >= _MARKS[mark]
            row[at + len(_MARKS)] = 2 * points / ALL_POINTS
            at += len(_MARKS) + 1
        row[at + game.trick] = 1
        row[at + TRICKS] = game.trick / TRICKS
    return rows


@compiled
def glance_features(games: Any) -> Floats:
    """Only what lies before each mover now: its hand, the led card and the turned card."""
    rows = np.zeros((len(games), GLANCE_SIZE), np.float32)
    for index in range(len(games)):
        game, row = games[index], rows[index]
        _write_table(game, row)
        for slot in range(HAND_SIZE):
            card = game.hands[game.mover][slot]
            if card != NO_CARD:
                row[_TABLE_SIZE + slot * _SUITS + SUIT[card]] = 1
    return rows


@compiled
def trick_features(games: Any) -> Floats:
    """The last trick as each mover saw it. Before the first, it is all zeros."""
    rows = np.zeros((len(games), TRICK_SIZE), np.float32)
    for index in range(len(games)):
        game, row = games[index], rows[index]
        if game.trick:
            own, others = game.last[game.mover], game.last[1 - game.mover]
            row[own] = row[others] = 1
            _write_card(others, row, CARDS)
            led = game.last_leader == game.mover
            won = not BEATS[others, own] if led else BEATS[own, others]
            at = CARDS + _CARD_SIZE
            row[at], row[at + 1] = led, won
            row[at + (2 if won else 3)] = (POINTS[own] + POINTS[others]) / 10
    return rows


@piece
def _write_table(game: Any, row: Floats) -> None:
    hand, led = game.hands[game.mover], game.led
    _write_card(led, row, 0)
    if game.trick < DRAWING_TRICKS:
        _write_card(game.turned, row, _CARD_SIZE)
    for slot in range(HAND_SIZE):
        card, neighbour = hand[slot], hand[(slot + 1) % HAND_SIZE]
        at = 2 * _CARD_SIZE + slot * (_CARD_SIZE + 3)
        if card != NO_CARD:
            _write_card(card, row, at + 3)
            row[at] = neighbour != NO_CARD and SUIT[neighbour] == SUIT[card]
            if led != NO_CARD:
                row[at + 1 + BEATS[card, led]] = 1


@piece
def _write_card(card: int, row: Floats, at: int) -> None:
    if card != NO_CARD:
        row[at + STRENGTH[card]] = 1
        row[at + _RANKS] = card >= FIRST_TRUMP
        row[at + _RANKS + 1] = POINTS[card] / 10


@piece
def _write_unseen(game: Any, unseen: NDArray[np.bool_], row: Floats, at: int) -> int:
    """Those of each held card's suit, the trumps, and the rest by rank. Gives the next place."""
    for slot in range(HAND_SIZE):
        card = game.hands[game.mover][slot]
        if card != NO_CARD:
            stronger = their_points = 0
            for rank in range(_RANKS):
                other = _CARD_OF[SUIT[card], rank]
                row[at + rank] = unseen[other]
                counts = unseen[other] & (rank > STRENGTH[card])
                stronger += counts
                their_points += counts * POINTS[other]
            row[at + _RANKS], row[at + _RANKS + 1] = stronger / 4, their_points / 20
        at += _RANKS + 2
    trumps = 0
    for rank in range(_RANKS):
        plain = 0
        for suit in range(TRUMP_SUIT):
            plain += unseen[_CARD_OF[suit, rank]]
        row[at + rank], row[at + _RANKS + rank] = unseen[FIRST_TRUMP + rank], plain / 2
        trumps += unseen[FIRST_TRUMP + rank]
    row[at + 2 * _RANKS] = trumps / 4
    return at + 2 * _RANKS + 1
