"""What a stored round's `note` says of the shoe, so that its plays can be judged by the count."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.plugins.pack import Pack

_VALUES = tuple(map(Card, "A23456789T"))


def shoe_note(pack: Pack) -> dict[str, Any]:
    """The note for the round that the pack has dealt and not yet cleared away."""
    if pack.ran_dry:
        return {}  # The discards were shuffled in during the round, so it had no one count.
    copies, by_value = Counter(pack.discards), [0] * len(_VALUES)
    for card, times in copies.items():
        by_value[card.value - 1] += times
    # Some systems tag a rank by its colour or suit, so each card's copies are noted too.
    note: dict[str, Any] = {"seen": by_value, "seen_by_card": [copies[card] for card in DECK]}
    if pack.composition:
        note["composition"] = dict(pack.composition)
    return note


def as_counted(turn: Turn, note: Mapping[str, Any]) -> Turn | None:
    """A replayed turn with the shoe's earlier cards seen too, if the note has them."""
    if "seen" not in note:
        return None
    cards, counts = (
        (DECK, note["seen_by_card"]) if "seen_by_card" in note else (_VALUES, note["seen"])
    )
    earlier = [card for card, times in zip(cards, counts, strict=True) for _ in range(times)]
    composition = {Card(card): copies for card, copies in note.get("composition", {}).items()}
    return replace(turn, seen=(*earlier, *turn.seen), composition=composition or None)
