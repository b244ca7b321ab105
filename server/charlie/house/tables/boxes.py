"""The free places of a table that people bet on besides their seats."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from charlie.core.errors import BadBet
from charlie.core.events import BetPlaced, Event, Left, Seated
from charlie.core.money import Bet
from charlie.core.view import SeatState

# Longer than a client's pause before it asks for a seat again.
_KEEPING_SECONDS = 3


@dataclass(slots=True)
class Box:
    """A further box of the seat `owner`. To clients it is a seat with this `player_id`."""

    owner: int
    player_id: str
    bet: Bet


class Boxes:
    """A table's further boxes, by place. Each lasts one round, and gives way to a newcomer.

    A method that changes them gives the events to publish.
    """

    def __init__(self, places: int) -> None:
        self.by_place: dict[int, Box] = {}
        self._places = places
        self._kept_until = 0.0

    def free_places(self, seats: Collection[int]) -> list[int]:
        return [n for n in range(self._places) if n not in seats and n not in self.by_place]

    def check_room(self, owner: int, wanted: int, seats: Collection[int]) -> None:
        """Raise `BadBet` unless the seat can have this many further boxes."""
        room = len(self.free_places(seats)) + len(self._places_of(owner))
        if wanted > room:
            raise BadBet(f"there is room for {room + 1} of your boxes, not {wanted + 1}")
        if wanted == room > 0 and time.monotonic() < self._kept_until:
            raise BadBet("the last free place is kept for someone who is waiting for a seat")

    def place(self, owner: SeatState, bets: Sequence[Bet], seats: Collection[int]) -> list[Event]:
        """Make these the seat's further boxes, on the places that it has or the nearest free."""
        held = self._places_of(owner.seat)
        events = self.withdraw(held[len(bets) :])
        nearest = sorted(self.free_places(seats), key=lambda n: (abs(n - owner.seat), -n))
        for place, bet in zip([*held, *nearest], bets, strict=False):
            player_id = f"{owner.player_id}/{place}"
            if place not in self.by_place:
                events.append(Seated(place, player_id, owner.name, False, 0, owner.seat))
            self.by_place[place] = Box(owner.seat, player_id, bet)
            events.append(BetPlaced(place, bet.chips, dict(bet.side_bets)))
        return events

    def withdraw(self, places: Sequence[int]) -> list[Event]:
        return [Left(place, self.by_place.pop(place).player_id) for place in places]

    def keep_a_place(self, wanted: bool) -> None:
        """Keep boxes off the last free place for a while, or stop doing so."""
        self._kept_until = time.monotonic() + _KEEPING_SECONDS if wanted else 0

    def _places_of(self, owner: int) -> list[int]:
        return [place for place, box in self.by_place.items() if box.owner == owner]
