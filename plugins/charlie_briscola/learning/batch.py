"""Many games of Briscola at once, in compiled loops.

A game is a record of the type `GAME`. Its cards are numbers, with the suits renamed so that trumps
are always the same one. The tables below are filled by asking the plain cards, which own the rules.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from charlie.toolkit.compiling import compiled, piece
from charlie_briscola.cards import ALL_POINTS, DECK, HAND_SIZE, RANKS, SUITS, Card, cheapest_first

Games = NDArray[np.void]
Slots = NDArray[np.int64]

CARDS = len(DECK)
TRICKS = CARDS // 2
STOCK = CARDS - 2 * HAND_SIZE
DRAWING_TRICKS = STOCK // 2
# It is the highest number, so the empty slots of a sorted hand come last.
NO_CARD = CARDS


def numbered(trumps: str) -> list[Card]:
    """The cards in the order of their numbers: plain suits from the weakest up, then trumps."""
    return sorted(DECK, key=lambda card: (card.suit == trumps, card.strength, card.suit))


_TRUMPS = SUITS[-1]
_CARDS = numbered(_TRUMPS)
TRUMP_SUIT = SUITS.index(_TRUMPS)
FIRST_TRUMP = CARDS - len(RANKS)
STRENGTH = np.array([card.strength for card in _CARDS])
SUIT = np.array([SUITS.index(card.suit) for card in _CARDS])
POINTS = np.array([card.points for card in _CARDS])
BEATS = np.array([[card.beats(led, _TRUMPS) for led in _CARDS] for card in _CARDS])
_COST = np.array([cheapest_first(_CARDS, _TRUMPS).index(card) for card in _CARDS])
# By the suit of trumps, the number of each card of `DECK`.
_NUMBERS = np.array([[numbered(suit).index(card) for card in DECK] for suit in SUITS], np.int8)
_DECK_SUIT = np.array([SUITS.index(card.suit) for card in DECK])

# Each hand is sorted. `stock` is in the order drawn, and `last` has the last trick's cards by seat.
GAME = np.dtype(
    [
        ("hands", np.int8, (2, HAND_SIZE)),
        ("stock", np.int8, STOCK),
        ("played", np.int8, CARDS),
        ("points", np.int8, 2),
        ("last", np.int8, 2),
        ("last_leader", np.int8),
        ("turned", np.int8),
        ("led", np.int8),
        ("mover", np.int8),
        ("trick", np.int8),
    ]
)


def shuffled_decks(count: int, random: np.random.Generator) -> NDArray[np.int64]:
    """A row for each deck, of places in `DECK`."""
    return random.permuted(np.tile(np.arange(CARDS), (count, 1)), axis=1)


def deal(decks: NDArray[np.int64]) -> Games:
    """A new game on each deck, in which seat 0 leads first."""
    dealt = 2 * HAND_SIZE
    cards = _NUMBERS[_DECK_SUIT[decks[:, dealt, None]], decks]
    games = np.zeros(len(decks), GAME)
    games["hands"] = np.sort(cards[:, :dealt].reshape(-1, HAND_SIZE, 2).transpose(0, 2, 1))
    games["stock"] = np.roll(cards[:, dealt:], -1, axis=1)
    games["turned"], games["led"] = cards[:, dealt], NO_CARD
    return games


def numbers_of(cards: Sequence[Card], trumps: str) -> list[int]:
    by_card = _NUMBER_BY_CARD[trumps]
    return [by_card[card] for card in cards]


_NUMBER_BY_CARD = {suit: {card: n for n, card in enumerate(numbered(suit))} for suit in SUITS}


def cards_in_hand(games: Games) -> int:
    """How many cards each mover holds. The games of a batch are always at the same play."""
    return min(HAND_SIZE, TRICKS - int(games["trick"][0]))


def outcomes(points: NDArray[Any]) -> NDArray[np.float32]:
    """1 for final points that win, a half for a draw, and 0."""
    return (np.sign(points.astype(np.float32) - ALL_POINTS / 2) + 1) / 2  # type: ignore[no-any-return]


@compiled
def play(games: Any, slots: Slots) -> None:
    """In each game, the mover plays the card in a slot of its hand."""
    for index in range(len(games)):
        game = games[index]
        hand = game.hands[game.mover]
        card = hand[slots[index]]
        for slot in range(slots[index], HAND_SIZE - 1):
            hand[slot] = hand[slot + 1]
        hand[HAND_SIZE - 1] = NO_CARD
        if game.led == NO_CARD:
            game.led, game.mover = card, 1 - game.mover
        else:
            _finish_trick(game, card)


@piece
def _finish_trick(game: Any, card: int) -> None:
    led, follower = game.led, game.mover
    winner = follower if BEATS[card, led] else 1 - follower
    game.points[winner] += POINTS[card] + POINTS[led]
    game.played[card] = game.played[led] = 1
    game.last[follower], game.last[1 - follower], game.last_leader = card, led, 1 - follower
    if game.trick < DRAWING_TRICKS:
        _add_to_hand(game.hands[winner], game.stock[2 * game.trick])
        _add_to_hand(game.hands[1 - winner], game.stock[2 * game.trick + 1])
    game.led, game.mover = NO_CARD, winner
    game.trick += 1


@piece
def _add_to_hand(hand: Any, card: int) -> None:
    slot = HAND_SIZE - 1
    while slot and hand[slot - 1] > card:
        hand[slot] = hand[slot - 1]
        slot -= 1
    hand[slot] = card


@compiled
def greedy_slots(games: Any) -> Slots:
    """The slot that `greedy` plays in each game."""
    slots = np.zeros(len(games), np.int64)
    for index in range(len(games)):
        game, lowest = games[index], 2 * CARDS
        for slot in range(HAND_SIZE):
            card = game.hands[game.mover][slot]
            if card != NO_CARD:
                wins = game.led != NO_CARD and BEATS[card, game.led]
                cost = _COST[card] + (0 if wins else CARDS)
                if cost < lowest:
                    slots[index], lowest = slot, cost
    return slots
