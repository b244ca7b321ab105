"""Finding methods that were written for other arguments than those that Charlie passes."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass

# Names that authors give to the parts of a situation, beside the names that those parts have.
_COMMON_PARTS = {
    *("hand", "cards", "total", "player", "player_hand", "dealer", "dealer_card", "up", "upcard"),
    *("bankroll", "count", "true_count"),
}


@dataclass(frozen=True, slots=True)
class Mismatch:
    """How a method differs from its contract. If it is `certain`, the plugin cannot work."""

    message: str
    certain: bool


def mismatch_of(base: type, name: str, method: Callable[..., object]) -> Mismatch | None:
    """Compare a plugin's bound method with the method of that name in its base class."""
    _, *expected = inspect.signature(getattr(base, name)).parameters.values()
    passed = [parameter.name for parameter in expected]
    try:
        # A decorator may supply further arguments itself, so only the outermost layer counts.
        signature = inspect.signature(method, follow_wrapped=False)
    except (TypeError, ValueError):
        return None  # Some callables that are written in C have no signature to read.
    message = (
        f"it has `{name}({', '.join(signature.parameters)})`, "
        f"but Charlie calls `{name}({', '.join(passed)})`"
    )
    parts: set[str] = set()
    # A turn, a chance to bet and a finished round are each one object with many parts.
    if passed in (["turn"], ["betting"], ["round"]):
        situation = expected[0].annotation
        own = [field.name for field in fields(situation)] if is_dataclass(situation) else []
        parts = _COMMON_PARTS | set(own)
        wanted = [f"`{passed[0]}.{part}`" for part in signature.parameters if part in own]
        message += f", with one object that holds {' and '.join(wanted) or 'all that is known'}"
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
