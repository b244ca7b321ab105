"""A table as one seat knows it, built only from the events that the seat was sent."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal

from charlie.core import events as ev

Phase = Literal["idle", "betting", "playing", "settled"]


@dataclass
class SeatState:
    """An occupied seat. `balance_cents` includes the stakes, and moves only on settlement.

    A further box of the seat `box_of` has no balance of its own.
    """

    seat: int
    player_id: str
    name: str
    bot: bool
    balance_cents: int
    bet: int = 0
    autoplay: str | None = None
    away: bool = False
    box_of: int | None = field(default=None, kw_only=True)

    def clear(self) -> None:
        """Take away all that belongs to one round."""
        self.bet = 0


class TableState:
    """What every game's view holds. An event of the type `x` is folded in by the method `_on_x`."""

    phase: Phase
    round: int
    seats: list[Any]
    turn: Any
    paused: str | None

    def apply(self, event: ev.Event) -> None:
        if fold := getattr(self, f"_on_{event.type}", None):
            fold(event)

    def apply_all(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            self.apply(event)

    def seat(self, number: int) -> Any:
        for seat in self.seats:
            if seat.seat == number:
                return seat
        raise KeyError(f"seat {number} is empty")

    def owner_of(self, number: int) -> int:
        """The seat whose player acts and pays for a place: its own, unless it is a further box."""
        box_of: int | None = self.seat(number).box_of
        return number if box_of is None else box_of

    def seat_with_hand(self, hand_id: int) -> int | None:
        """The seat that holds a hand, in a game that numbers its hands."""
        return None

    def hand_to_play(self) -> int | None:
        """The hand that the open turn is on, in a game that numbers its hands."""
        return None

    def check(self, answer: object) -> Any:
        """The move that `answer` names on this seat's own turn. Raises `IllegalAction`."""
        return self.turn.check(answer)

    def for_snapshot(self) -> object:
        """The view in a form that can be written as JSON."""
        return self

    def _new_seat(self, *fields: Any) -> SeatState:
        return SeatState(*fields)

    def _clear_round(self) -> None:
        self.turn = None
        for seat in self.seats:
            seat.clear()

    def _only_bots_sit(self) -> bool:
        return all(seat.bot for seat in self.seats)

    def _on_seated(self, event: ev.Seated) -> None:
        who = (event.player_id, event.name, event.bot, event.balance_cents)
        seat = self._new_seat(event.seat, *who)
        seat.box_of = event.box_of
        self.seats = sorted([*self.seats, seat], key=lambda each: each.seat)

    def _on_left(self, event: ev.Left) -> None:
        self.seats.remove(self.seat(event.seat))
        if self.phase == "betting" and self._only_bots_sit():
            self.phase = "idle"

    def _on_renamed(self, event: ev.Renamed) -> None:
        self.seat(event.seat).name = event.name

    def _on_away(self, event: ev.AwaySet) -> None:
        self.seat(event.seat).away = event.away

    def _on_restaked(self, event: ev.Restaked) -> None:
        self.seat(event.seat).balance_cents = event.balance_cents

    def _on_autoplay(self, event: ev.AutoplaySet) -> None:
        self.seat(event.seat).autoplay = event.bot

    def _on_betting_opened(self, event: ev.BettingOpened) -> None:
        self._clear_round()
        self.phase = "idle" if self._only_bots_sit() else "betting"

    def _on_bet_placed(self, event: ev.BetPlaced) -> None:
        self.seat(event.seat).bet = event.chips

    def _on_round_ended(self, event: ev.RoundEnded) -> None:
        self.phase = "settled"

    def _on_round_voided(self, event: ev.RoundVoided) -> None:
        self._clear_round()
        self.phase = "settled"

    def _on_paused(self, event: ev.Paused) -> None:
        self.paused = event.reason

    def _on_resumed(self, event: ev.Resumed) -> None:
        self.paused = None


class Views:
    """The public view of a table, and a view of its own for each seat that was told a secret."""

    def __init__(self, public: TableState) -> None:
        self.public = public
        self._own: dict[int, TableState] = {}

    def of(self, seat: int | None) -> TableState:
        """The table as a seat knows it, or with `None` as a spectator does."""
        return self.public if seat is None else self._own.get(seat, self.public)

    def apply(self, told: Iterable[ev.Told]) -> None:
        for each in told:
            if isinstance(each, ev.Secret) and each.seat not in self._own:
                self._own[each.seat] = deepcopy(self.public)
            self.public.apply(ev.seen_by(None, each))
            for seat, view in self._own.items():
                view.apply(ev.seen_by(seat, each))
            if isinstance(each, ev.Left):
                # The next player in this seat must not inherit what the last one saw.
                self._own.pop(each.seat, None)
