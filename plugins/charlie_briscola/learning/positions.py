"""A bot's turn as games of a batch. The bot is seat 0, and what it cannot see is left blank."""

import numpy as np

from charlie_briscola.cards import HAND_SIZE, Card
from charlie_briscola.learning.batch import (
    BEATS,
    GAME,
    NO_CARD,
    POINTS,
    Games,
    numbers_of,
)
from charlie_briscola.turn import Turn


def slotted(turn: Turn) -> list[Card]:
    """The hand in the order of its slots."""
    return sorted(turn.hand, key=lambda card: numbers_of([card], turn.trump.suit))


def positions_of(turn: Turn) -> Games:
    """A game for the start of each trick so far. The last is the turn itself, with any led card.

    The earlier ones hold only what is public, and seat 0 is the mover in all of them.
    """
    trumps, tricks = turn.trump.suit, len(turn.won)
    cards = np.array(numbers_of(turn.played, trumps), np.int64).reshape(tricks, 2)
    winners = 1 - np.array(turn.won, np.int64)
    leaders = winners ^ BEATS[cards[:, 1], cards[:, 0]]
    games, after = np.zeros(tricks + 1, GAME), np.arange(1, tricks + 1)
    games["hands"] = games["led"] = NO_CARD
    games["trick"][1:], games["last_leader"][1:] = after, leaders
    games["last"][1:] = np.where(leaders[:, None], cards[:, ::-1], cards)
    games["played"][after[:, None], cards] = 1
    games["points"][after, winners] = POINTS[cards].sum(axis=1)
    for name in ("played", "points"):
        games[name] = games[name].cumsum(axis=0)
    games["turned"] = numbers_of([turn.trump], trumps)
    held = sorted(numbers_of(turn.hand, trumps))
    games["hands"][-1, 0] = held + [NO_CARD] * (HAND_SIZE - len(held))
    if turn.led is not None:
        (games["led"][-1],) = numbers_of([turn.led], trumps)
    return games
