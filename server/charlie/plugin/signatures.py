"""Finding methods that were written for other arguments than those that Charlie passes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields

from charlie.blackjack.game.side_bets import FinishedRound
from charlie.blackjack.game.turn import Betting, Turn

# Names that an author gives to the parts of a situation, expecting to be passed them one by one.
_PARTS_OF_A_HAND = {"cards", "total", "player", "player_hand", "dealer", "dealer_card", "up"}
_PARTS = {
    "turn": {field.name for field in fields(Turn)} | _PARTS_OF_A_HAND,
    "round": {field.name for field in fields(FinishedRound)} | _PARTS_OF_A_HAND | {"hand"},
    "betting": {field.name for field in fields(Betting)} | {"bankroll", "count", "true_count"},
}
_EXAMPLES = {
    "turn": "`turn.hand` and `turn.upcard`",
    "round": "`round.first_cards` and `round.upcard`",
    "betting": "`betting.min_bet` and `betting.seen`",
}


@dataclass(frozen=True, slots=True)
class Mismatch:
    """How a method differs from its contract. If it is `certain`, the plugin cannot work."""

    message: str
    certain: bool


def mismatch_of(base: type, name: str, method: Callable[..., object]) -> Mismatch | None:
    """Compare a plugin's bound method with the method of that name in its base class."""
    passed = list(inspect.signature(getattr(base, name)).parameters)[1:]
    try:
        # A decorator may supply further arguments itself, so only the outermost layer counts.
        signature = inspect.signature(method, follow_wrapped=False)
    except (TypeError, ValueError):
        return None  # Some callables that are written in C have no signature to read.
    message = (
        f"it has `{name}({', '.join(signature.parameters)})`, "
        f"but Charlie calls `{name}({', '.join(passed)})`"
    )
    parts = _PARTS.get(passed[0], set()) if passed else set()
    if parts:
        message += f", with one object that holds {_EXAMPLES[passed[0]]}"
    try:
        signature.bind(*passed)
    except TypeError:
        # An optional method may never be called at the tables where the plugin is used.
        return Mismatch(message, certain=name in getattr(base, "__abstractmethods__", ()))
    written = [p.name for p in signature.parameters.values() if p.kind is p.POSITIONAL_OR_KEYWORD]
    if not (parts and written):
        return None
    first, *unfilled = written
    if first in parts or (unfilled and first != passed[0]) or parts & {*unfilled}:
        return Mismatch(message, certain=first in parts and bool(parts & {*unfilled}))
    return None
