"""The view of a game that is written as a `Match`: seats, cards and the round's log."""

from dataclasses import dataclass, field
from typing import Any

from charlie.core import events as ev
from charlie.core.match_events import CardsHeld, DecisionOffered, MatchStarted, Moved, SeatSettled
from charlie.core.moves import Move, offered_move
from charlie.core.view import Phase, SeatState, TableState


@dataclass
class MatchSeat(SeatState):
    """A seat at a match. `stack_cents` is set while it is in a round, `net_cents` at the end.

    `left_cents` is what its last round left it with, and lasts until it ends another.
    """

    cards: list[str | None] = field(default_factory=list)
    stack_cents: int | None = None
    net_cents: int | None = None
    left_cents: int | None = None

    def clear(self) -> None:
        super().clear()
        self.cards, self.stack_cents, self.net_cents = [], None, None


@dataclass
class MatchView(TableState):
    """A match as one seat knows it. `board` is the table's cards.

    `log` has the events since the latest round began, without those that every table has.
    """

    phase: Phase = "idle"
    round: int = 0
    seats: list[MatchSeat] = field(default_factory=list)
    turn: DecisionOffered | None = None
    paused: str | None = None
    board: list[str | None] = field(default_factory=list)
    log: list[Any] = field(default_factory=list)

    def apply(self, event: ev.Event) -> None:
        super().apply(event)
        if not isinstance(event, ev.TABLE_EVENTS):
            self.log.append(event)

    def check(self, answer: object) -> Move:
        assert self.turn is not None
        hand = self.seat(self.turn.seat).cards
        return offered_move(answer, self.turn.actions, self.turn.amounts, hand)

    def for_snapshot(self) -> object:
        return vars(self) | {"log": [ev.tagged(event) for event in self.log]}

    def _new_seat(self, *fields: Any) -> MatchSeat:
        return MatchSeat(*fields)

    def _clear_round(self) -> None:
        super()._clear_round()
        self.board = []

    def _on_match_started(self, event: MatchStarted) -> None:
        self.phase, self.round, self.log = "playing", event.round, []
        for seat, cents in zip(event.seats, event.stacks_cents, strict=True):
            self.seat(seat).stack_cents = cents

    def _on_cards(self, event: CardsHeld) -> None:
        if event.seat is None:
            self.board = list(event.cards)
        else:
            self.seat(event.seat).cards = list(event.cards)

    def _on_decision(self, event: DecisionOffered) -> None:
        self.turn = event

    def _on_moved(self, event: Moved) -> None:
        self.turn = None

    def _on_settled(self, event: SeatSettled) -> None:
        seat = self.seat(event.seat)
        seat.net_cents = event.net_cents
        seat.left_cents = seat.stack_cents + event.net_cents
        seat.balance_cents += event.net_cents
