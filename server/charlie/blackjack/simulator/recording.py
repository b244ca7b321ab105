"""Dealing the kernel's cards again on the event engine, to get their round records."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.plugins.base import Shoe
from charlie.blackjack.plugins.playbook_bot import PlaybookBot
from charlie.blackjack.strategy.playbook import Playbook


class TracedShoe(Shoe):
    """Deals the cards that the kernel dealt, and runs out and shuffles where it did."""

    def __init__(self, cards: Iterator[Card]) -> None:
        self._cards = cards
        self._left = self._behind_cut_card = 0

    def shuffle(self, cards: list[Card], rules: Rules, random: Random) -> None:
        self._left = len(cards)
        self._behind_cut_card = len(cards) - rules.cut_card

    def draw(self) -> Card | None:
        if not self._left:
            return None
        self._left -= 1
        return next(self._cards)

    def wants_shuffle(self) -> bool:
        return self._left <= self._behind_cut_card


class GivenPlaybook(PlaybookBot):
    """Plays exactly the tables that the kernel was given, and errs by `chance` as it did."""

    def __init__(self, playbook: Playbook, chance: Callable[[], float]) -> None:
        self._given, self._next_chance = playbook, chance

    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        return self._given

    def _chance(self, turn: Turn) -> float:
        return self._next_chance()


def given_playbooks(playbooks: Sequence[Playbook], stream: int | str) -> list[GivenPlaybook]:
    """Bots that share the random numbers by which the kernel's seats erred in a stream."""
    import numpy as np

    from charlie.blackjack.kernel.rounds import mistakes_state

    bits = np.random.SFC64()
    bits.state = {**bits.state, "state": {"state": mistakes_state(stream)}}
    chance = np.random.Generator(bits).random
    return [GivenPlaybook(playbook, chance) for playbook in playbooks]
