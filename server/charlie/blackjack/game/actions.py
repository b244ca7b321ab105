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


# Short names for the members that every round uses. Python 3.11 finds `Action.HIT` slowly.
HIT, STAND, DOUBLE, SPLIT = Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT
WIN, PUSH, LOSE, BUST = Outcome.WIN, Outcome.PUSH, Outcome.LOSE, Outcome.BUST

INSURANCE_ACTIONS = (Action.INSURE, Action.DECLINE)


def offered_action(answer: object, offered: tuple[Action, ...]) -> Action:
    """The action that `answer` names. Raises `IllegalAction` unless it is among those offered."""
    if isinstance(answer, str) and answer in offered:
        return answer if type(answer) is Action else Action(answer)
    raise not_on_offer(answer, offered)


def silent_action(offered: tuple[Action, ...]) -> Action:
    """What silence means: no insurance, and no more cards."""
    return Action.DECLINE if Action.DECLINE in offered else Action.STAND
