"""A shoe's commitment, and the check of a deal against it. `js/game/fairness.js` is its twin."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.composition import copies_in

PROOF_VERSION = 1


def commitment_of(salt: str, order: Sequence[Card]) -> str:
    """The SHA-256 of the salt, a colon, and the cards with a space between each two."""
    return sha256(f"{salt}:{' '.join(order)}".encode()).hexdigest()


@dataclass(slots=True)
class Dealt:
    """A card that was seen, and its place in the shoe. The first is 1."""

    position: int
    card: Card


@dataclass(slots=True)
class Proof:
    """What one witness saw of one shoe. `discards` is what a shoe of discards must hold.

    `composition` is what the table declared before the deal, if not ordinary decks.
    """

    commitment: str
    decks: int
    salt: str
    order: list[Card]
    dealt: list[Dealt]
    discards_only: bool = False
    discards: list[Card] | None = None
    composition: dict[Card, int] | None = None


def flaw_in(proof: Proof) -> str | None:
    """Why the proof fails, or `None` if it holds."""
    flaws = [_wrong_hash(proof), _wrong_contents(proof), _wrong_card(proof)]
    return "; ".join(filter(None, flaws)) or None


def _wrong_hash(proof: Proof) -> str | None:
    if commitment_of(proof.salt, proof.order) == proof.commitment:
        return None
    return "the salt and the order do not hash to the commitment"


def _wrong_contents(proof: Proof) -> str | None:
    held, due = Counter(proof.order), Counter(copies_in(proof.decks, proof.composition))
    if proof.discards_only:
        # Without the shoe before, all that is known is that the discards came from the decks.
        due &= held if proof.discards is None else Counter(proof.discards)
    for card in DECK:
        if held[card] != due[card]:
            return f"the order holds {held[card]} of {card}, not {due[card]}"
    return None


def _wrong_card(proof: Proof) -> str | None:
    for dealt in sorted(proof.dealt, key=lambda dealt: dealt.position):
        due = proof.order[dealt.position - 1] if 0 < dealt.position <= len(proof.order) else None
        if dealt.card != due:
            return (
                f"card {dealt.position} was dealt as {dealt.card}, "
                f"but the order has {due or 'no card'} there"
            )
    return None
