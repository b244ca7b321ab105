"""A hand's betting, worked out again from what everyone at the table knows."""

from collections.abc import Sequence
from typing import NamedTuple

from charlie.games import Event, MatchStarted, Move, Moved
from charlie_holdem.betting import STREETS, Betting
from charlie_holdem.settings import Settings, opening_betting


class Start(NamedTuple):
    """How a hand began. The seats and their stacks are by place."""

    settings: Settings
    seats: list[int]
    stacks_cents: list[int]


class Play(NamedTuple):
    """A move that was made. It put in `cents`, when `pot_cents` were in and `owed_cents` owed."""

    seat: int
    street: str
    action: str
    cents: int
    pot_cents: int
    owed_cents: int


def start_and_moves(log: Sequence[Event], settings: Settings) -> tuple[Start, list[Move | Moved]]:
    """`log` is one hand's events, from its start to any point."""
    started = next(event for event in log if type(event) is MatchStarted)
    moves: list[Move | Moved] = [event for event in log if type(event) is Moved]
    return Start(settings, started.seats, started.stacks_cents), moves


def retrace(start: Start, moves: Sequence[Move | Moved]) -> tuple[Betting, list[Play]]:
    """The betting as it stands for the next decision, and the story of each move."""
    betting, plays = opening_betting(start.settings, start.stacks_cents), []
    for move in moves:
        seat, pot, owed = start.seats[betting.waiting[0]], betting.pot, betting.to_call()
        betting.play(move.action, move.cents)
        plays.append(Play(seat, STREETS[betting.street], move.action, betting.pot - pot, pot, owed))
        if not (betting.waiting or betting.is_closed):
            betting.gather_bets()
            betting.next_street()
    return betting, plays
