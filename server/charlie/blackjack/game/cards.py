"""Cards and their text notation."""

import re
from collections.abc import Iterable
from typing import Any, NoReturn

from charlie.core.errors import BadCard, brief

RANKS = "A23456789TJQK"
SUITS = "shdc"

_SUIT_SYMBOLS = str.maketrans("♠♤♥♡♦♢♣♧", "sshhddcc", "\ufe0e\ufe0f")
_ONE_CARD = re.compile(f"(?:10|[{RANKS}])[{SUITS}]?", re.IGNORECASE)
_BETWEEN_CARDS = re.compile(r"[\s,;+/\u2010-\u2015-]+")
_TOTAL = re.compile(r"\b(hard|soft|pair)|\b[hs]?(1[1-9]|2[01])[hs]?\b", re.IGNORECASE)


class Card(str):
    """A playing card, which is also its own two-letter text.

    `value` counts an ace as 1 and a face as 10. A bare rank is a spade.

    >>> card = Card("10♦")
    >>> card, card.rank, card.suit, card.value
    (Card('Td'), 'T', 'd', 10)
    >>> Card("a") == "As"
    True
    """

    __slots__ = ("rank", "suit", "value")
    rank: str
    suit: str
    value: int

    def __new__(cls, text: str) -> "Card":
        if not isinstance(text, str):
            raise BadCard(f"a card is text such as 'As' or 'Td', not {brief(text)}")
        card = _SPELLINGS.get(text) or _SPELLINGS.get(text.strip().translate(_SUIT_SYMBOLS).lower())
        if card is None:
            raise BadCard(
                f"{brief(text)} is not a card: write one rank from {RANKS},"
                f" and if you like a suit from {SUITS}"
            )
        return card

    @property
    def is_red(self) -> bool:
        return self.suit in "hd"

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from pydantic_core import core_schema

        text = core_schema.str_schema(pattern=f"^[{RANKS}][{SUITS}]$")
        return core_schema.no_info_after_validator_function(cls, text)


def _print_card(rank: str, suit: str) -> Card:
    card = str.__new__(Card, rank + suit)
    value = min(RANKS.index(rank) + 1, 10)
    for name, attribute in (("rank", rank), ("suit", suit), ("value", value)):
        object.__setattr__(card, name, attribute)
    return card


def _spell(card: Card) -> list[str]:
    ranks = [card.rank.lower(), "10"] if card.rank == "T" else [card.rank.lower()]
    suits = [card.suit, ""] if card.suit == "s" else [card.suit]
    return [card.rank + card.suit, *(rank + suit for rank in ranks for suit in suits)]


DECK: tuple[Card, ...] = tuple(_print_card(rank, suit) for suit in SUITS for rank in RANKS)
_SPELLINGS: dict[str, Card] = {text: card for card in DECK for text in _spell(card)}


def parse_cards(cards: str | Iterable[str]) -> tuple[Card, ...]:
    """Read cards that are written together, or parted by spaces, commas or dashes.

    >>> parse_cards("As, 10h k")
    (Card('As'), Card('Th'), Card('Ks'))
    >>> parse_cards("A7"), parse_cards("106d")
    ((Card('As'), Card('7s')), (Card('Ts'), Card('6d')))
    """
    if not isinstance(cards, str):
        return tuple(Card(word) for word in cards)
    names: list[str] = []
    for word in _BETWEEN_CARDS.split(cards.translate(_SUIT_SYMBOLS)):
        if not _ONE_CARD.sub("", word):
            names += _ONE_CARD.findall(word)
        elif _TOTAL.match(word):
            raise BadCard(
                f"{brief(word)} is not a card, and many hands can make one total: name the cards,"
                " such as T6 for hard 16, A7 for soft 18 or 88 for a pair; an ace is A"
            )
        else:
            names.append(word)  # `Card` refuses it by name.
    return tuple(map(Card, names))


def full_shoe(decks: int) -> tuple[int, ...]:
    """How many aces, twos, ... and ten-value cards `decks` decks hold."""
    return (4 * decks,) * 9 + (16 * decks,)
