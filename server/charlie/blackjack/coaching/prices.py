"""What each play of a hand is worth, off the top of the shoe or with the cards that are left."""

from functools import lru_cache
from random import Random

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.core.money import CENTS


def compile_solver() -> None:
    """Have the solver compiled now, for someone who will soon want prices."""
    prices(Rules(), Hand.of("T 6"), Card("T"), (Action.STAND,))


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

    hand = hand_of([value - 1 for value in values], from_split=from_split)
    [upcard] = hand_of([up - 1]).cards
    # A split hand has at least one neighbour, whose cards are not taken into account.
    hands = (hand, hand) if from_split else (hand,)
    plenty = rules.max_hands * CENTS
    turn = Turn(rules, (*hand.cards, upcard), plenty, Random(0), hand, upcard, offered, 1, hands)
    return exact_prices(turn)


def exact_prices(turn: Turn) -> dict[Action, float] | None:
    """Each offered action's EV, given the cards seen; `None` if too few cards are left to tell."""
    from charlie.blackjack.solver.optimal import turn_solution
    from charlie.blackjack.solver.shoes import ShoeTooSmall, Unsolvable

    try:
        return turn_solution(turn).actions
    except (ShoeTooSmall, Unsolvable):
        return None
