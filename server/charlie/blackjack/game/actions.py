"""What a player can do, and how a hand can end."""

from enum import StrEnum


class Action(StrEnum):
    """A play. `INSURE` and `DECLINE` answer the offer of insurance."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


class Outcome(StrEnum):
    """How a hand ended."""

    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


INSURANCE_ACTIONS = (Action.INSURE, Action.DECLINE)


def silent_action(offered: tuple[Action, ...]) -> Action:
    """What silence means: no insurance, and no more cards."""
    return Action.DECLINE if Action.DECLINE in offered else Action.STAND
