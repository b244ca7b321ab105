"""Errors that name a cause a person can act on."""

from collections.abc import Iterable
from difflib import get_close_matches
from enum import Enum
from typing import ClassVar


class CharlieError(Exception):
    """Bad input. `code` is stable and meant for programs; the message is for people."""

    code: ClassVar[str] = "bad_input"


class BadConfig(CharlieError):
    """A configuration file, or a table's settings, that cannot be used."""

    code = "bad_config"


class BadCard(CharlieError, ValueError):
    """Text that is not a card."""

    code = "bad_card"


class BadRules(CharlieError, ValueError):
    """An unknown rule or preset, or a value that a rule does not take."""

    code = "bad_rules"


class BadRecord(CharlieError, ValueError):
    """A round record that is malformed or does not describe one whole round."""

    code = "bad_record"


class BadBet(CharlieError, ValueError):
    """A bet that is not whole chips within the table's limits."""

    code = "bad_bet"


class InsufficientFunds(BadBet):
    """A bet above the bankroll."""

    code = "insufficient_funds"


class IllegalAction(CharlieError):
    """A play that is not on offer."""

    code = "illegal_action"


class BrokenGame(CharlieError):
    """A game that did not keep to its contract."""

    code = "broken_game"


def not_on_offer(choice: object, offered: Iterable[str]) -> IllegalAction:
    named = choice if isinstance(choice, Enum) else brief(choice)
    return IllegalAction(f"{named} is not on offer; choose {', '.join(offered)}")


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is unknown, and what was probably meant.

    >>> unknown("rule", "deks", ["decks", "insurance"])
    "unknown rule 'deks'; did you mean 'decks'?"
    """
    choices = list(known)
    problem = f"unknown {kind} {brief(name)}"
    if close := get_close_matches(str(name)[:80], choices, n=1):
        return f"{problem}; did you mean {close[0]!r}?"
    return f"{problem}; choose from {', '.join(choices)}" if choices else problem


def caused_by_ctrl_c(error: BaseException) -> bool:
    """Whether a library turned a `KeyboardInterrupt` into this error, as C extensions do."""
    cause = error.__cause__
    return isinstance(error, KeyboardInterrupt) or (cause is not None and caused_by_ctrl_c(cause))


def brief(value: object) -> str:
    """Quote someone's input in a message: escaped, and short enough to read."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."
