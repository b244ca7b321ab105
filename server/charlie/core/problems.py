"""Pydantic's findings as one sentence for a person."""

from collections.abc import Mapping, Sequence
from typing import Any

_MOST_PROBLEMS = 3
_LONGEST = 300


def explain(problems: Sequence[Mapping[str, Any]], *, skip: int = 0) -> str:
    """Name each field and its fault, without the first `skip` parts of its path.

    Values are not repeated, because one may be a password.
    """
    sentences = []
    for problem in problems[:_MOST_PROBLEMS]:
        path = ".".join(str(part)[:40] for part in problem["loc"][skip:])
        fault = str(problem["msg"]).removeprefix("Value error, ")
        if problem["type"] == "extra_forbidden":
            fault = "unknown field"
        elif problem["type"] == "union_tag_not_found":
            fault = 'a message needs a "type"'
        sentences.append((f"{path}: {fault}" if path else fault)[:_LONGEST])
    return "; ".join(sentences)
