"""The bundled shoes."""

from collections.abc import Callable, Sequence
from math import floor
from random import Random

from charlie import Card, CharlieError, Rules, Shoe, hookimpl, parse_cards


class StandardShoe(Shoe):
    """Deals down to the cut card, then shuffles between rounds."""

    def __init__(self) -> None:
        self._cards: list[Card] = []
        self._behind_cut_card = 0
        # `None` once every pick has been made.
        self._uniform: Callable[[], float] | None = None

    def shuffle(self, cards: list[Card], rules: Rules, random: Random) -> None:
        self._cards = cards
        self._behind_cut_card = len(cards) - rules.cut_card
        self._uniform = random.random

    def draw(self) -> Card | None:
        # One Fisher-Yates step a card: a shuffle costs nothing unless its order is asked for.
        cards, uniform = self._cards, self._uniform
        if not cards:
            return None
        if uniform is None:
            return cards.pop()
        # A pick from 53 random bits is uneven by less than one part in 10 ** 13.
        index = floor(uniform() * len(cards))
        card = cards[index]
        cards[index] = cards[-1]
        cards.pop()
        return card

    def order(self) -> list[Card]:
        # Every pick that `draw` would make is made now, which leaves the first card on top.
        cards, uniform, self._uniform = self._cards, self._uniform, None
        if uniform:
            for last in reversed(range(len(cards))):
                index = floor(uniform() * (last + 1))
                cards[index], cards[last] = cards[last], cards[index]
        return cards[::-1]

    def wants_shuffle(self) -> bool:
        return len(self._cards) <= self._behind_cut_card


class ContinuousShoe(StandardShoe):
    """A shuffling machine: every card goes back after each round."""

    def wants_shuffle(self) -> bool:
        return True


class ScriptedShoe(Shoe):
    """Deals the option `cards` in order, and starts over when they run out."""

    def __init__(self, cards: str | int | Sequence[str | int]) -> None:
        # A spec reads `cards=7` and `cards=[10, 9]` as numbers.
        text = " ".join(map(str, cards)) if isinstance(cards, list | tuple) else str(cards)
        self._cards = parse_cards(text)
        if not self._cards:
            raise CharlieError("cards must hold at least one card")
        self._position = 0
        self._wrapped = False

    def shuffle(self, cards: list[Card], rules: Rules, random: Random) -> None:
        self._wrapped = False

    def draw(self) -> Card:
        card = self._cards[self._position]
        self._position += 1
        if self._position == len(self._cards):
            self._position, self._wrapped = 0, True
        return card

    def wants_shuffle(self) -> bool:
        return self._wrapped


@hookimpl
def charlie_shoes() -> dict[str, Callable[..., Shoe]]:
    return {"standard": StandardShoe, "continuous": ContinuousShoe, "scripted": ScriptedShoe}
