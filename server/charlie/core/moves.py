"""What a seat is asked in a match, and what it answers."""

import operator
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from charlie.core.errors import IllegalAction, brief, not_on_offer
from charlie.core.money import CENTS, format_chips


@dataclass(frozen=True, slots=True)
class Move:
    """An action, with its amount if it takes one. A record writes it as its text.

    >>> str(Move("raise", 500)), Move.parse("raise:500"), Move.parse("fold")
    ('raise:500', Move(action='raise', cents=500), Move(action='fold', cents=None))
    """

    action: str
    cents: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Move":
        action, colon, cents = text.rpartition(":")
        is_amount = colon and cents.isdecimal() and len(cents) < 20
        return cls(action, int(cents)) if is_amount else cls(text)

    def __str__(self) -> str:
        return self.action if self.cents is None else f"{self.action}:{self.cents}"


@dataclass(frozen=True, slots=True)
class Amounts:
    """The amounts that an action takes: from `least_cents` up in steps, to `most_cents`."""

    least_cents: int
    most_cents: int
    step_cents: int = CENTS

    def as_range(self) -> range:
        return range(self.least_cents, self.most_cents + 1, self.step_cents)


@dataclass(slots=True)
class Decision:
    """A seat's choice among `actions`, which are words or cards. Those in `amounts` take one.

    `silence` is played for a seat that gives no answer, and for a bot that fails.
    """

    seat: int
    actions: Sequence[str]
    silence: str
    amounts: Mapping[str, Amounts] = field(default_factory=dict)


def offered_move(
    answer: object,
    actions: Sequence[str],
    amounts: Mapping[str, Amounts],
    hand: Collection[str | None] = (),
) -> Move:
    """The move that `answer` names: a `Move`, or anything whose text is an action.

    Raises `IllegalAction` unless the action is offered, with an amount that it takes. Given the
    seat's `hand`, the error says so when the choice is among its cards.
    """
    action, cents = (answer.action, answer.cents) if isinstance(answer, Move) else (answer, None)
    if (name := str(action)) not in actions and (
        name := as_spelled_in(name.strip(), actions)
    ) not in actions:
        if action is not None and name not in hand and set(actions) <= set(hand):
            raise IllegalAction(f"{brief(action)} is not in your hand; choose {', '.join(actions)}")
        raise not_on_offer(action, actions)
    if (allowed := amounts.get(name)) is None:
        if cents is not None:
            raise IllegalAction(f"{name} takes no amount")
        return _plain_move(name)
    if (whole := _whole(cents)) is None or whole not in allowed.as_range():
        least, most, step = map(
            format_chips, (allowed.least_cents, allowed.most_cents, allowed.step_cents)
        )
        given = brief(cents) if whole is None else format_chips(whole)
        raise IllegalAction(f"{name} takes {least} to {most} chips in steps of {step}, not {given}")
    return Move(name, whole)


# Moves cannot change, so one object serves each time that an action is played.
_plain_move = lru_cache(maxsize=1024)(Move)


def as_spelled_in(word: str, known: Collection[str]) -> str:
    """The word as `known` spells it, if only its letter case differs."""
    if word in known:
        return word
    alike = {each for each in known if each.lower() == word.lower()}
    return alike.pop() if len(alike) == 1 else word


def _whole(cents: Any) -> int | None:
    # `operator.index` admits NumPy's integers and refuses floats.
    is_whole = hasattr(cents, "__index__") and not isinstance(cents, bool)
    return operator.index(cents) if is_whole else None
