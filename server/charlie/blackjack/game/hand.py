"""A hand of cards as a value."""

from collections.abc import Iterable
from dataclasses import dataclass

from charlie.blackjack.game.cards import Card, parse_cards


# Like an event it is to be read only, and is not frozen because that triples the cost of making it.
@dataclass(slots=True, unsafe_hash=True)
class Hand:
    """Cards and their best total. `soft` means that an ace is counting as eleven.

    >>> hand = Hand.of("A 6")
    >>> hand.total, hand.soft, str(hand)
    (17, True, 'As 6s')
    >>> Hand.of("K J").is_pair, Hand.of("A K", from_split=True).is_blackjack
    (True, False)
    """

    cards: tuple[Card, ...]
    total: int
    soft: bool
    from_split: bool = False

    @classmethod
    def of(cls, cards: str | Iterable[str], *, from_split: bool = False) -> "Hand":
        held = parse_cards(cards)
        hard = sum(card.value for card in held)
        soft = hard <= 11 and any(card.value == 1 for card in held)
        return cls(held, hard + 10 * soft, soft, from_split)

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].value == self.cards[1].value

    @property
    def is_blackjack(self) -> bool:
        return self.total == 21 and len(self.cards) == 2 and not self.from_split

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        return " ".join(self.cards)
