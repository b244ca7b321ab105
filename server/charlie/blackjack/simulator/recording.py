"""Dealing the kernel's cards again on the event engine, to get their round records."""

from random import Random

from charlie.blackjack.game.cards import RANKS, Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.base import Shoe
from charlie.blackjack.plugins.playbook_bot import PlaybookBot
from charlie.blackjack.strategy.playbook import Playbook

_SPADES = {rank: Card(rank) for rank in RANKS}


class TracedShoe(Shoe):
    """Deals the ranks that the kernel dealt, and runs out and shuffles where it did."""

    def __init__(self, ranks: str) -> None:
        self._ranks = iter(ranks)
        self._left = self._behind_cut_card = 0

    def shuffle(self, cards: list[Card], rules: Rules, random: Random) -> None:
        self._left = len(cards)
        self._behind_cut_card = len(cards) - rules.cut_card

    def draw(self) -> Card | None:
        if not self._left:
            return None
        self._left -= 1
        return _SPADES[next(self._ranks)]

    def wants_shuffle(self) -> bool:
        return self._left <= self._behind_cut_card


class GivenPlaybook(PlaybookBot):
    """Plays exactly the tables that the kernel was given."""

    def __init__(self, playbook: Playbook) -> None:
        self._given = playbook

    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        return self._given
