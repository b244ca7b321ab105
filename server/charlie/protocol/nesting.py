"""How deeply a JSON text nests, found without parsing it."""

import re
from itertools import accumulate

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"?|[][{}]', re.DOTALL)
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


def nesting_problem(text: str, most: int) -> str | None:
    """What to tell the sender of a text that nests more than `most` deep."""
    steps = (_STEPS.get(found[0], 0) for found in _STRING_OR_BRACKET.finditer(text))
    if any(depth > most for depth in accumulate(steps)):
        return f"JSON may be nested at most {most} deep"
    return None
