"""The cards that `reset` may be asked to start a round with."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np

from charlie.blackjack.game.cards import DECK, Card, parse_cards
from charlie.blackjack.kernel.game import Array
from charlie.core.errors import BadCard, CharlieError, brief, unknown
from charlie.core.scalars import plain

_KEYS = ("hand", "upcard")
# The player's first card, the upcard and the player's second card are dealt in that order.
FIRST_CARDS = 3


class BadReset(CharlieError, ValueError):
    """Seeds, a mask or a starting hand that do not fit the tables."""

    code = "bad_reset"


@dataclass(frozen=True, slots=True)
class StartingHand:
    """A full shoe, as places in `DECK`: the `named` cards by when they are dealt, and the rest."""

    named: dict[int, int]
    rest: Array

    def shuffled(self, random: np.random.Generator) -> Array:
        """The shoe in a new order, with the named cards where the deal takes them from."""
        cards = random.permutation(self.rest).tolist()
        for place, card in sorted(self.named.items()):
            cards.insert(place, card)
        return np.array(cards)


def read_starting_hand(
    options: Mapping[str, Any] | None, decks: int, other_keys: Iterable[str] = ()
) -> StartingHand | None:
    """The starting hand in `reset`'s options, if they name one."""
    if not options:
        return None
    if not isinstance(options, Mapping):
        raise BadReset(f'options is a mapping such as {{"hand": "T 6"}}, not {brief(options)}')
    known = (*_KEYS, *other_keys)
    hand, upcard = options.get("hand"), options.get("upcard")
    is_named = hand is not None or upcard is not None
    for key in options:
        # Wrappers pass options of their own down, so a strange key alone is no error.
        if key not in known and (is_named or get_close_matches(str(key), _KEYS, cutoff=0.7)):
            raise BadReset(unknown("option", key, known))
    if not is_named:
        return None
    wanted: dict[int, Card] = {}
    if hand is not None:
        wanted[0], wanted[2] = _cards(hand, 2, "hand is two cards, such as 'T 6'")
    if upcard is not None:
        [wanted[1]] = _cards(upcard, 1, "upcard is one card, such as 'T'")
    rest, named = list(range(len(DECK))) * decks, {}
    for place, card in wanted.items():
        # "8 8" names the eight of spades twice, which one deck meets with another suit.
        alike = (each for each in rest if DECK[each].rank == card.rank)
        named[place] = DECK.index(card) if DECK.index(card) in rest else next(alike)
        rest.remove(named[place])
    return StartingHand(named, np.array(rest))


def _cards(given: Any, count: int, requirement: str) -> tuple[Card, ...]:
    """Cards from text, or from values as an observation has them, where an ace is 1."""
    is_listed = isinstance(given, Iterable) and not isinstance(given, str)
    values = map(plain, given if is_listed else [given])
    words = ["A" if type(value) is int and value == 1 else str(value) for value in values]
    try:
        cards = parse_cards(words if is_listed else words[0])
    except BadCard as error:
        raise BadReset(f"{requirement}: {error}") from None
    if len(cards) != count:
        raise BadReset(f"{requirement}, not {brief(given)}")
    return cards
