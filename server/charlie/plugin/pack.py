"""A table's cards: the shoe plugin, the discards, and when to shuffle."""

from collections.abc import Sequence
from itertools import repeat
from random import Random

from charlie.game.cards import DECK, Card
from charlie.game.errors import brief
from charlie.game.events import Shuffled
from charlie.game.round import Round
from charlie.game.rules import Rules
from charlie.game.stakes import Stake
from charlie.plugin.base import Shoe
from charlie.plugin.errors import PluginError


def order_of(shoe: Shoe) -> list[Card] | None:
    """A copy of the order that a shoe commits to, if any."""
    # A shoe that does not commit is free to keep its cards in an attribute of this name.
    order: object = shoe.order() if callable(shoe.order) else None
    if order is None:
        return None
    if not isinstance(order, Sequence) or not all(map(isinstance, order, repeat(Card))):
        raise PluginError(f"a shoe's order is a list of charlie.Card, not {brief(order)}")
    return list(order)


class Pack:
    """Starts a table's rounds one after another, and is their source of cards."""

    def __init__(self, shoe: Shoe, rules: Rules, random: Random) -> None:
        self.rules = rules
        self.discards: list[Card] = []
        self.draw = shoe.draw
        self._shoe = shoe
        self._random = random
        self._needs_shuffle = True
        self._next_ids = (1, 1, 1)

    def shuffle_if_due(self) -> Shuffled | None:
        """Call between rounds, before bets are taken, so that counters know of the shuffle."""
        needed, self._needs_shuffle = self._needs_shuffle, True  # Until the shoe has not failed.
        if not (needed or self._shoe.wants_shuffle()):
            self._needs_shuffle = False
            return None
        self._shuffle(list(DECK * self.rules.decks))
        self.draw = self._shoe.draw
        self._needs_shuffle = False
        self.discards = []
        return Shuffled(len(DECK) * self.rules.decks)

    def call_for_shuffle(self) -> None:
        """Shuffle before the next round, wherever the cut card is."""
        self._needs_shuffle = True

    def new_round(self, stakes: list[Stake]) -> Round:
        """The next round. Its number, hand ids and turn numbers carry on from the last."""
        number, hand_id, turn = self._next_ids
        return Round(self.rules, stakes, self, number, hand_id, turn)

    def discard(self, round_: Round) -> None:
        """Clear a settled or void round away."""
        self.discards += round_.shown
        self._next_ids = (round_.number + 1, round_.next_hand_id, round_.next_turn)
        if round_.voided:
            self._needs_shuffle = True

    def reshuffle_discards(self) -> int:
        discards, self.discards = list(self.discards), []
        count = len(discards)
        self._needs_shuffle = True
        if count:
            self._shuffle(discards)
        return count

    def _shuffle(self, cards: list[Card]) -> None:
        self._shoe.shuffle(cards, self.rules, self._random)
