"""What a player can do, and how a hand can end."""

from enum import StrEnum

from charlie.core.errors import not_on_offer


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


def offered_action(answer: object, offered: tuple[Action, ...]) -> Action:
    """The action that `answer` names. Raises `IllegalAction` unless it is among those offered."""
    if isinstance(answer, str) and answer in offered:
        return offered[offered.index(answer)]
    raise not_on_offer(answer, offered)


def silent_action(offered: tuple[Action, ...]) -> Action:
    """What silence means: no insurance, and no more cards."""
    return Action.DECLINE if Action.DECLINE in offered else Action.STAND
