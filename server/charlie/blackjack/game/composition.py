"""What a full shoe holds: ordinary decks, unless its plugin declares other cards."""

from collections.abc import Mapping
from typing import TypeAlias

from charlie.blackjack.game.cards import DECK, Card, full_shoe

# The copies of each card. `None` stands for the ordinary decks that the rules name.
Composition: TypeAlias = Mapping[Card, int] | None


def copies_in(decks: int, composition: Composition) -> Mapping[Card, int]:
    """The copies of each card in the full shoe."""
    return composition or dict.fromkeys(DECK, decks)


def size_of(decks: int, composition: Composition) -> int:
    """How many cards the full shoe holds."""
    return sum(composition.values()) if composition else len(DECK) * decks


def value_counts(decks: int, composition: Composition) -> tuple[int, ...]:
    """How many aces, twos, ... and ten-value cards the full shoe holds."""
    if not composition:
        return full_shoe(decks)
    counts = [0] * 10
    for card, copies in composition.items():
        counts[card.value - 1] += copies
    return tuple(counts)
