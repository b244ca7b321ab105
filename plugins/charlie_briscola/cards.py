"""The forty cards, their points, and which of two takes a trick."""

from dataclasses import dataclass

from charlie import CharlieError

RANKS = "24567JNK3A"  # From the weakest.
SUITS = "bcds"
HAND_SIZE = 3
ALL_POINTS = 120

_POINTS = {"A": 11, "3": 10, "K": 4, "N": 3, "J": 2}


class NotACard(CharlieError, ValueError):
    """Text that is not a card of the Italian deck."""

    code = "bad_card"


@dataclass(frozen=True, slots=True)
class Card:
    """A rank from `A234567JNK` and a suit from `bcds`. Its text is its notation.

    >>> three = Card.parse("3d")
    >>> three.points, three.strength, three.beats(Card.parse("Kd"), trumps="s")
    (10, 8, True)
    """

    rank: str
    suit: str

    @staticmethod
    def parse(text: str) -> "Card":
        card = BY_NAME.get(text) or BY_NAME.get(text.strip().capitalize())
        if card is None:
            raise NotACard(
                f"{text[:20]!r} is not a Briscola card: write a rank from A234567JNK "
                "and a suit from bcds, such as Ab"
            )
        return card

    @property
    def points(self) -> int:
        return _POINTS.get(self.rank, 0)

    @property
    def strength(self) -> int:
        """From 0 for a two to 9 for an ace."""
        return RANKS.index(self.rank)

    def beats(self, led: "Card", trumps: str) -> bool:
        """Whether this card takes the trick from the one led. `trumps` is a suit."""
        return self.strength > led.strength if self.suit == led.suit else self.suit == trumps

    def __str__(self) -> str:
        return self.rank + self.suit

    __repr__ = __str__


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
BY_NAME = {str(card): card for card in DECK}


def cheapest_first(cards: "list[Card] | tuple[Card, ...]", trumps: str) -> list[Card]:
    """The cards by points, then with trumps last, then by strength, then by suit."""
    return sorted(cards, key=lambda c: (c.points, c.suit == trumps, c.strength, c.suit))
