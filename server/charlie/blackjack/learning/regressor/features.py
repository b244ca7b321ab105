"""What a regressor is told of a decision, and when its player explores."""

from random import Random

from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.learning.regressor.memory import Row
from charlie.core.money import CENTS

# An exploring round makes one random play: its first, second, ... by these odds. Its earlier plays
# are not stored, so every label is what a play won when the best known plays followed it.
EXPLORED_PLAY_ODDS = (0.6, 0.25, 0.1, 0.05)

_ACTIONS = tuple(Action)
_PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
_NO_CHANCE = Random(0)


def usual_features(turn: Turn, action: Action) -> Row:
    """The state, a flag for each action, and their products, which a linear model needs."""
    hand, upcard = turn.hand, turn.upcard.value
    state = (hand.total, int(hand.soft), 11 if upcard == 1 else upcard, len(hand))
    if action in INSURANCE_ACTIONS:
        state = (0, 0, 0, 0)
    products = [0] * (3 * len(_PLAYS))
    if action in _PLAYS:
        start = 3 * _PLAYS.index(action)
        products[start : start + 3] = state[:3]
    return (*state, *[int(action is each) for each in _ACTIONS], *products)


def first_turn(rules: Rules, hand: Hand, upcard: Card, offered: tuple[Action, ...]) -> Turn:
    """The decision as it would be at the top of a new shoe."""
    seen = (*hand.cards, upcard)
    return Turn(rules, seen, 1000 * CENTS, _NO_CHANCE, hand, upcard, offered, 1, (hand,))
