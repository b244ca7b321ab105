"""What the author of a plugin probably meant, for the mistakes that any game's bots make."""

import re
from dataclasses import is_dataclass
from difflib import get_close_matches

from charlie.core.errors import BadBet, IllegalAction

_MISSING_RETURN = "A method gives None when it ends without a `return`; put one on every path."


class Hint(str):
    """A note on an exception, by which a game explains a mistake in its own terms."""

    __slots__ = ()


def hint_for(error: BaseException) -> str | None:
    """A sentence that explains the error to a beginner, if it is a common one."""
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, Hint):
            return note
    if isinstance(error, IllegalAction | BadBet):
        gave_none = re.search(r"^None is not on offer|chips, not None$", str(error))
        return _MISSING_RETURN if gave_none else None
    if isinstance(error, AttributeError) and error.name and is_dataclass(type(error.obj)):
        names = [name for name in dir(error.obj) if not name.startswith("_")]
        if close := get_close_matches(error.name, names, n=1, cutoff=0.75):
            return f"Did you mean `{close[0]}`?"
        return f"It has {', '.join(f'`{name}`' for name in names)}." if names else None
    return None
