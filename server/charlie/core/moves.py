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
    """The amounts that an action takes: from `least_cents` up in steps, and `most_cents`.

    The most is taken even if it falls between steps, as an all-in may.
    """

    least_cents: int
    most_cents: int
    step_cents: int = CENTS

    def as_range(self) -> range:
        return range(self.least_cents, self.most_cents + 1, self.step_cents)

    def __contains__(self, cents: int) -> bool:
        return cents == self.most_cents or cents in self.as_range()

    def __str__(self) -> str:
        """The amounts in words, for an error message.

        >>> str(Amounts(400, 1050)), str(Amounts(350, 350))
        ('4 to 10.50 chips in steps of 1', 'exactly 3.50 chips')
        """
        least, most, step = map(format_chips, (self.least_cents, self.most_cents, self.step_cents))
        if least == most:
            return f"exactly {most} chips"
        return f"{least} to {most} chips in steps of {step}"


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
    # Nearly every answer is already exact, and simulations check millions.
    if type(answer) is str and answer in actions and answer not in amounts:
        return _plain_move(answer)
    is_plain = type(answer) is Move and type(answer.action) is str and type(answer.cents) is int
    if is_plain and answer.cents in amounts.get(answer.action, ()):  # type: ignore[attr-defined]
        return answer  # type: ignore[return-value]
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
    if (whole := _whole(cents)) is None or whole not in allowed:
        if cents is None:
            raise IllegalAction(f"{name} takes {allowed}, but no amount was given")
        given = (
            f"{brief(cents)}, which is not whole cents" if whole is None else format_chips(whole)
        )
        raise IllegalAction(f"{name} takes {allowed}, not {given}")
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
