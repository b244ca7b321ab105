"""The actions and observations that the single and the vector environment share."""

from collections.abc import Iterable, Sequence

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from charlie.blackjack.game.actions import INSURANCE_ACTIONS
from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import RulesLike, as_rules
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.kernel.decisions import ANSWERS, BETTING, INSURING, OVER, PLAYING
from charlie.core.errors import BadBet, CharlieError, brief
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


def observation_of(turn: Turn | Betting, seen: bool = False) -> NDArray[np.float32]:
    """What `Charlie-v0` would observe of a bot's turn, or of its chance to bet.

    `seen` is the option that the environment was made with.
    """
    if not isinstance(turn, Turn | Betting):
        raise CharlieError(f"an observation is of a charlie.Turn or Betting, not {brief(turn)}")
    observation = np.zeros(SEEN + 10 if seen else SEEN, np.float32)
    observation[0] = BETTING
    if isinstance(turn, Turn):
        observation[0] = INSURING if turn.actions == INSURANCE_ACTIONS else PLAYING
        observation[HAND_FIELDS] = hand_fields(turn.hand)
        observation[UPCARD], observation[HANDS] = turn.upcard.value, len(turn.hands)
    if seen:
        observation[SEEN:] = np.bincount([card.value - 1 for card in turn.seen], minlength=10)
    return observation


def hand_fields(hand: Hand) -> tuple[int, ...]:
    cards = len(hand.cards)
    return hand.total, hand.soft, hand.is_pair, min(cards, 8), hand.from_split and cards == 2
