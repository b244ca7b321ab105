"""Commits a live table to each card of a deal apart, and opens to each viewer what it saw."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from charlie.core.deal_proofs import DEAL_PROOF_VERSION, commitment_to, seal_of
from charlie.core.deal_sightings import Sightings
from charlie.core.events import RoundEnded, RoundVoided, Secret, Told, seen_by
from charlie.core.match_events import (
    CardsOpened,
    DealCommitted,
    DealOpened,
    MatchStarted,
    Moved,
    Opening,
)

_SALT_BYTES = 16


class _Viewers:
    """The sightings of each seat in a round, and under `None` those of a spectator."""

    def __init__(self, seats: Iterable[int]) -> None:
        self.sightings = {viewer: Sightings() for viewer in (None, *seats)}

    def see(self, told: Told) -> None:
        for viewer, sightings in self.sightings.items():
            sightings.see(seen_by(viewer, told))

    def agreed_cards(self) -> tuple[list[str], bool]:
        """The cards that have come into play, as far as they can be proved; and if that is all.

        They end at the first that nobody saw or that the viewers count differently. They also end
        at one that spectators saw and a seat did not, as what is opened to spectators reaches all.
        """
        by_viewer = [sightings.arrivals for sightings in self.sightings.values()]
        cards = []
        for arrivals in zip(*by_viewer, strict=False):
            holders, faces = zip(*arrivals, strict=True)
            shown = {face for face in faces if face}
            if len(set(holders)) > 1 or len(shown) != 1 or (faces[0] and None in faces):
                break
            cards.append(shown.pop())
        return cards, all(len(arrivals) == len(cards) for arrivals in by_viewer)


class DealCommitments:
    """Adds each round's commitment and openings to a table's events.

    It goes by the events that are told, so it cannot open a card that a viewer was not sent.
    """

    def __init__(self, deals_in_order: bool) -> None:
        self._deals_in_order = deals_in_order
        self._viewers = _Viewers(())
        self._sealed: list[Opening] = []

    def stamp(self, told: Sequence[Told], deck: Sequence[object]) -> list[Told]:
        """`deck` is the round's shuffled deck. Its whole opening deal must be told at once."""
        stamped: list[Told] = []
        for index, each in enumerate(told):
            if isinstance(each, RoundEnded | RoundVoided) and self._sealed:
                stamped += self._open()
            stamped.append(each)
            if isinstance(each, MatchStarted):
                opening_deal = takewhile(lambda e: not isinstance(e, Moved), told[index:])
                stamped += self._commit(each.seats, opening_deal, deck)
            elif self._sealed:
                self._viewers.see(each)
        return stamped

    def _commit(
        self, seats: list[int], opening_deal: Iterable[Told], deck: Sequence[object]
    ) -> list[Told]:
        rehearsal, self._viewers = _Viewers(seats), _Viewers(seats)
        for each in opening_deal:
            rehearsal.see(each)
        cards, is_whole = rehearsal.agreed_cards()
        if self._deals_in_order and is_whole:
            cards += _without(map(str, deck), cards)
        # The salts owe nothing to the shuffle's generator, so one that is opened tells of no other.
        self._sealed = [
            Opening(place, card, secrets.token_hex(_SALT_BYTES))
            for place, card in enumerate(cards, 1)
        ]
        if not cards:
            return []
        return [DealCommitted(DEAL_PROOF_VERSION, commitment_to(self._seals()), len(cards))]

    def _open(self) -> list[Told]:
        due = {viewer: self._places_seen(each) for viewer, each in self._viewers.sightings.items()}
        public = set.intersection(*due.values())
        told: list[Told] = [
            Secret(seat, CardsOpened(seat, self._openings(places - public)), CardsOpened(seat, []))
            for seat, places in due.items()
            if seat is not None
        ]
        told.append(DealOpened(self._seals(), self._openings(public)))
        self._sealed = []
        return told

    def _places_seen(self, sightings: Sightings) -> set[int]:
        """A game that has dealt out of order fails its proof, but gives no other card away."""
        return {
            place
            for each in sightings.among_first(len(self._sealed))
            if sorted(each.cards) == sorted(self._sealed[at - 1].card for at in each.places)
            for place in each.places
        }

    def _seals(self) -> list[str]:
        return [seal_of(each.salt, each.card) for each in self._sealed]

    def _openings(self, places: set[int]) -> list[Opening]:
        return [each for each in self._sealed if each.place in places]


def _without(deck: Iterable[str], dealt: list[str]) -> list[str]:
    """The rest of a deck, in order. Of a repeated card, the first copies are the ones dealt."""
    to_skip, rest = Counter(dealt), []
    for card in deck:
        to_skip[card] -= 1
        if to_skip[card] < 0:
            rest.append(card)
    return rest
