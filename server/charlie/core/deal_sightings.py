"""Which places of a deal one viewer has seen. `js/proofs/sightings.js` is its twin.

A card's place is its turn in coming into play, which anyone can count: each card that makes a hand
or the table's cards longer takes the next place. So the house has no say in where a card came from.
"""

from dataclasses import dataclass

from charlie.core.events import Event
from charlie.core.match_events import CardsHeld, Moved


@dataclass(slots=True)
class Sighting:
    """Cards that were seen, and the places that must hold them, in any order."""

    places: list[int]
    cards: list[str]


class Sightings:
    """Follows one round through one viewer's events.

    A card is sighted if it is face up for the viewer as it comes into play. So is a hand of the
    opening deal that is later shown whole and unchanged. Any other card that is shown later is not,
    because its place would tell when its holder drew it.
    """

    def __init__(self) -> None:
        self.seen: list[Sighting] = []
        # For each place so far, the seat that it went to and its face for this viewer.
        self.arrivals: list[tuple[int | None, str | None]] = []
        self._sizes: dict[int | None, int] = {}
        # The places of each hand that is still as the opening deal left it.
        self._as_dealt: dict[int | None, list[int]] = {}
        self._in_opening_deal = True

    def see(self, event: Event) -> None:
        if isinstance(event, Moved):
            self._in_opening_deal = False
        elif isinstance(event, CardsHeld):
            self._see_cards(event.seat, event.cards)

    def among_first(self, places: int) -> list[Sighting]:
        """The sightings that a commitment to this many places covers."""
        return [each for each in self.seen if max(each.places) <= places]

    def _see_cards(self, holder: int | None, cards: list[str | None]) -> None:
        size = self._sizes.get(holder, 0)
        self._sizes[holder] = len(cards)
        places = self._as_dealt.pop(holder, [])
        if len(cards) == size:
            faces = [card for card in cards if card]
            was_hidden = any(self.arrivals[place - 1][1] is None for place in places)
            if was_hidden and len(faces) == size:
                self.seen.append(Sighting(places, faces))
        for card in cards[size:]:
            self.arrivals.append((holder, card))
            places.append(len(self.arrivals))
            if card:
                self.seen.append(Sighting([len(self.arrivals)], [card]))
        if self._in_opening_deal and len(places) == len(cards) > size:
            self._as_dealt[holder] = places
