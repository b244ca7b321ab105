"""The bots of a game that is written as a `Match`, and what they know when they must decide."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from charlie.core.events import Event
from charlie.core.match_events import PROOF_EVENTS
from charlie.core.match_view import MatchView
from charlie.core.moves import Amounts


@dataclass(slots=True)
class GameTurn:
    """One decision, from the events that the seat was sent.

    `cards` are the seat's own and `board` the table's. `log` is the round's events so far, and
    `stack_cents` what the seat began the round with. Use `random`, and a seed repeats a run.
    """

    seat: int
    cards: tuple[str | None, ...]
    board: tuple[str | None, ...]
    actions: tuple[str, ...]
    amounts: Mapping[str, Amounts]
    stack_cents: int
    log: tuple[Event, ...]
    settings: Any
    random: Random


def turn_in(view: MatchView, settings: object, random: Random) -> GameTurn:
    """The open decision, from the view of the seat that must make it."""
    assert view.turn is not None
    offer, seat = view.turn, view.seat(view.turn.seat)
    return GameTurn(
        seat=offer.seat,
        cards=tuple(seat.cards),
        board=tuple(view.board),
        actions=offer.actions,
        amounts=dict(offer.amounts),
        stack_cents=seat.stack_cents,
        # Only live tables make proofs, and a bot must meet the same game everywhere.
        log=tuple(event for event in view.log if not isinstance(event, PROOF_EVENTS)),
        settings=settings,
        random=random,
    )


class GameBot(ABC):
    """A player of a guest game. Each seat gets its own instance. Only `play` is required."""

    def prepare(self, settings: Any) -> None:  # noqa: B027
        """Do slow set-up for a table's settings. Called once, before any other method."""

    @abstractmethod
    def play(self, turn: Any) -> object:
        """One of `turn.actions`, or a `Move` for an action that takes an amount."""

    def observe(self, event: Event) -> None:  # noqa: B027
        """Hear each event that this seat may see, in order."""
