"""The actions and observations that the single and the vector environment share."""

from collections.abc import Iterable, Sequence

import numpy as np
from gymnasium import spaces

from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import RulesLike, as_rules
from charlie.blackjack.kernel.decisions import ANSWERS, OVER
from charlie.core.errors import BadBet, brief
from charlie.core.scalars import plain

# Phase, total, soft, pair, cards, from a split, upcard, hands.
_HIGHEST = (OVER, 21, 1, 1, 8, 1, 10, 4)
HAND_FIELDS = slice(1, 6)
UPCARD, HANDS, SEEN = 6, 7, 8


class Design:
    """An environment's options, checked, and the spaces that follow from them."""

    def __init__(
        self,
        rules: RulesLike = "classic",
        bets: Sequence[int] | None = None,
        seen: bool = False,
    ) -> None:
        self.rules = as_rules(rules)
        self.bets = tuple(map(plain, bets)) if isinstance(bets, Iterable) else ()
        if bets is not None and not (
            self.bets and all(type(b) is int and b > 0 for b in self.bets)
        ):
            raise BadBet(f"bets lists whole numbers of units from 1, not {brief(bets)}")
        self.shows_seen = seen
        self.actions = len(ANSWERS) + len(self.bets)
        highest = (*_HIGHEST, *(full_shoe(self.rules.decks) if seen else ()))
        self.width = len(highest)
        self.observation_space = spaces.Box(0, np.array(highest, np.float32), dtype=np.float32)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(self.actions)


def hand_fields(hand: Hand) -> tuple[int, ...]:
    cards = len(hand.cards)
    return hand.total, hand.soft, hand.is_pair, min(cards, 8), hand.from_split and cards == 2
