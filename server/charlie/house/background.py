"""The house's solver work, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from random import Random
from typing import TypeVar

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.solver.cache import SolvedGame, solved_game
from charlie.core.money import CENTS

T = TypeVar("T")


class BackgroundThread:
    """One thread, so that solving takes at most one core from the tables."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "analyst")

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def game(self, rules: Rules) -> SolvedGame:
        return await self.run(partial(solved_game, rules))

    def warm_up(self) -> None:
        """Compile the solver now, for someone who will soon want prices."""
        self._thread.submit(prices, Rules(), Hand.of("T 6"), Card("T"), (Action.STAND,))


def prices(
    rules: Rules, hand: Hand, upcard: Card, offered: tuple[Action, ...]
) -> dict[Action, float] | None:
    """Each offered action's EV off the top of the shoe; `None` for cards that it cannot deal."""
    values = tuple(sorted(card.value for card in hand.cards))
    evs = _prices(rules, values, hand.from_split, upcard.value, tuple(offered))
    return dict(evs) if evs else None


@lru_cache(maxsize=8192)
def _prices(
    rules: Rules, values: tuple[int, ...], from_split: bool, up: int, offered: tuple[Action, ...]
) -> dict[Action, float] | None:
    from charlie.blackjack.solver.hands import hand_of
    from charlie.blackjack.solver.optimal import turn_solution
    from charlie.blackjack.solver.shoes import Unsolvable

    hand = hand_of([value - 1 for value in values], from_split=from_split)
    [upcard] = hand_of([up - 1]).cards
    # A split hand has at least one neighbour, whose cards are not taken into account.
    hands = (hand, hand) if from_split else (hand,)
    plenty = rules.max_hands * CENTS
    turn = Turn(rules, (*hand.cards, upcard), plenty, Random(0), hand, upcard, offered, 1, hands)
    try:
        return turn_solution(turn).actions
    except Unsolvable:
        return None
