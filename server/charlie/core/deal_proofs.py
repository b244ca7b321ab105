"""The proof of a guest game's deal, and its check. `js/proofs/deal-proof.js` is its twin."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from charlie.core.deal_sightings import Sighting, Sightings
from charlie.core.errors import CharlieError, brief
from charlie.core.events import Event, RoundEnded, RoundVoided
from charlie.core.match_events import (
    CardsOpened,
    DealCommitted,
    DealOpened,
    MatchStarted,
    Opening,
)
from charlie.core.match_view import MatchView

DEAL_PROOF_VERSION = 1

_HEX = re.compile("[0-9a-f]+")


def seal_of(salt: str, card: str) -> str:
    """The SHA-256 of one place's salt, a colon, and its card."""
    return _hash(f"{salt}:{card}")


def commitment_to(seals: Sequence[str]) -> str:
    """The SHA-256 of the seals, with a space between each two."""
    return _hash(" ".join(seals))


def _hash(text: str) -> str:
    # A proof from a file may hold half a surrogate pair, which must fail the check and not crash.
    return sha256(text.encode(errors="surrogatepass")).hexdigest()


@dataclass(slots=True)
class DealProof:
    """What one witness was told of one round's deal, and what it had `seen` of it."""

    commitment: str
    places: int
    seals: list[str]
    openings: list[Opening]
    seen: list[Sighting]

    @property
    def cards_checked(self) -> int:
        return len({place for sighting in self.seen for place in sighting.places})


def flaw_in_deal(proof: DealProof) -> str | None:
    """Why the proof fails, or `None` if it holds."""
    return _wrong_seals(proof) or _wrong_opening(proof) or _wrong_card(proof)


def _wrong_seals(proof: DealProof) -> str | None:
    # A seal with a space in it could move the others to new places under the same commitment.
    well_formed = len(proof.seals) == proof.places and all(map(_HEX.fullmatch, proof.seals))
    if well_formed and commitment_to(proof.seals) == proof.commitment:
        return None
    return "the seals do not hash to the commitment"


def _wrong_opening(proof: DealProof) -> str | None:
    seals = dict(enumerate(proof.seals, 1))
    for each in proof.openings:
        if not _HEX.fullmatch(each.salt) or seal_of(each.salt, each.card) != seals.get(each.place):
            return f"the opening of card {each.place} does not match its seal"
    return None


def _wrong_card(proof: DealProof) -> str | None:
    opened = {each.place: each.card for each in proof.openings}
    for sighting in proof.seen:
        which, dealt = " and ".join(map(str, sighting.places)), " ".join(sighting.cards)
        if any(place not in opened for place in sighting.places):
            return f"card {which} was dealt as {dealt}, but was not opened"
        due = [opened[place] for place in sighting.places]
        if sorted(due) != sorted(sighting.cards):
            return f"card {which} was dealt as {dealt}, but was sealed as {' '.join(due)}"
    return None


class DealWitness:
    """Turns what a guest game's table shows into proofs.

    `unrevealed` lists the deals whose opening it may have missed, and `withheld` those whose round
    ended before its eyes without one.
    """

    def __init__(self) -> None:
        self.unrevealed: list[str] = []
        self.withheld: list[str] = []
        self._awaited: DealProof | None = None
        self._sightings = Sightings()

    @property
    def has_commitment(self) -> bool:
        """Whether the round in play has one."""
        return self._awaited is not None

    def join(self, view: MatchView) -> DealProof | None:
        """Start from a snapshot, or carry on after a lost connection.

        Gives the proof of a round that was awaited, and ended in the meantime.
        """
        before, self._awaited, self._sightings = self._awaited, None, Sightings()
        for event in view.log:
            self.see(event)
        goes_on = before and self._awaited and before.commitment == self._awaited.commitment
        if before and not goes_on:
            self.unrevealed.append(before.commitment)
        if view.phase == "playing":
            return None
        if not goes_on:
            self._awaited = None
        return self._end_round()

    def see(self, event: Event) -> DealProof | None:
        """The proof that this event completes, if any."""
        self._sightings.see(event)
        deal = self._awaited
        match event:
            case MatchStarted() | RoundEnded() | RoundVoided():
                return self._end_round()
            # A commitment that comes after a card, or after another, binds the house to nothing.
            case DealCommitted() if not (deal or self._sightings.arrivals):
                if event.version != DEAL_PROOF_VERSION:
                    known, given = DEAL_PROOF_VERSION, brief(event.version)
                    raise CharlieError(f"only version {known} of deals is known, not {given}")
                self._awaited = DealProof(event.commitment, event.places, [], [], [])
            case CardsOpened() if deal:
                deal.openings += event.openings
            case DealOpened() if deal:
                deal.openings += event.openings
                deal.seals = event.seals
        return None

    def _end_round(self) -> DealProof | None:
        deal, sightings = self._awaited, self._sightings
        self._awaited, self._sightings = None, Sightings()
        if deal is None:
            return None
        if not deal.seals:
            self.withheld.append(deal.commitment)
            return None
        deal.openings.sort(key=lambda each: each.place)
        deal.seen = sightings.among_first(deal.places)
        return deal
