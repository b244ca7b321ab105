"""A table's cards: the shoe plugin, the discards, and when to shuffle."""

from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from random import Random

from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.events import Shuffled
from charlie.blackjack.game.round import FIRST_ROUND, Round, SideBetJudge
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.plugins.base import Shoe
from charlie.core.errors import brief
from charlie.plugin.errors import PluginError

MOST_CARDS = 5200


def cards_of(shoe: Shoe, rules: Rules) -> list[Card]:
    """A checked copy of the cards that a shoe declares."""
    cards = _card_list(shoe.declare_cards(rules), "`declare_cards`")
    if not 0 < len(cards) <= MOST_CARDS:
        raise PluginError(f"a shoe declares 1 to {MOST_CARDS:,} cards, not {len(cards):,}")
    return cards


def order_of(shoe: Shoe) -> list[Card] | None:
    """A copy of the order that a shoe commits to, if any."""
    # A shoe that does not commit is free to keep its cards in an attribute of this name.
    order: object = shoe.order() if callable(shoe.order) else None
    return None if order is None else _card_list(order, "order")


def _card_list(cards: object, what: str) -> list[Card]:
    if not isinstance(cards, Sequence) or not all(map(isinstance, cards, repeat(Card))):
        raise PluginError(f"a shoe's {what} is a list of charlie.Card, not {brief(cards)}")
    return list(cards)


class Pack:
    """Starts a table's rounds one after another, and is their source of cards.

    From the first shuffle, `cards` is the full shoe, and `composition` is set if that is not
    ordinary decks. `seen` has the cards shown since the shuffle, and `ran_dry` says that the shoe
    emptied in the latest round.
    """

    def __init__(
        self, shoe: Shoe, rules: Rules, random: Random, judge: SideBetJudge | None = None
    ) -> None:
        self.rules = rules
        self.cards: list[Card] = []
        self.composition: dict[Card, int] | None = None
        self.seen: list[Card] = []
        self._discarded = 0
        self.draw = shoe.draw
        self.numbering = FIRST_ROUND
        self.ran_dry = False
        self._shoe = shoe
        self._random = random
        self._needs_shuffle = True
        self._judge = judge

    @property
    def discards(self) -> list[Card]:
        """The cards that were seen in the shoe's finished rounds."""
        return self.seen[: self._discarded]

    def shuffle_if_due(self) -> Shuffled | None:
        """Shuffle if the shoe wants it. This comes before the bets, so that counters know of it."""
        needed, self._needs_shuffle = self._needs_shuffle, True  # Until the shoe has not failed.
        if not (needed or self._shoe.wants_shuffle()):
            self._needs_shuffle = False
            return None
        if not self.cards:
            self.cards = cards_of(self._shoe, self.rules)
            if (copies := Counter(self.cards)) != Counter(DECK * self.rules.decks):
                self.composition = dict(copies)
        self._shuffle(list(self.cards))
        self.draw = self._shoe.draw
        self._needs_shuffle = False
        self.seen, self._discarded = [], 0
        return Shuffled(len(self.cards), composition=self.composition)

    def call_for_shuffle(self) -> None:
        """Shuffle before the next round, wherever the cut card is."""
        self._needs_shuffle = True

    def new_round(self, stakes: Sequence[Stake]) -> Round:
        """The next round. Its number, hand ids and turn numbers carry on from the last."""
        self.ran_dry = False
        return Round(self.rules, stakes, self, self.numbering, self._judge)

    def discard(self, round_: Round) -> None:
        """Clear a settled or void round away."""
        self._discarded = len(self.seen)
        self.numbering = round_.next_numbering
        if round_.voided:
            self._needs_shuffle = True

    def reshuffle_discards(self) -> int:
        discards, count = self.discards, self._discarded
        del self.seen[:count]
        self._discarded = 0
        self._needs_shuffle = self.ran_dry = True
        if count:
            self._shuffle(discards)
        return count

    def _shuffle(self, cards: list[Card]) -> None:
        self._shoe.shuffle(cards, self.rules, self._random)
