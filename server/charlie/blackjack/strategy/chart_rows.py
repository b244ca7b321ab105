"""The columns of a chart, and the names of its rows."""

from collections.abc import Mapping
from typing import Literal

UPCARDS = "23456789TA"
PAIR_NAMES: Mapping[int, str] = {**dict(enumerate(UPCARDS[:-1], start=2)), 1: "A"}

Row = tuple[str, ...]
CardsKey = tuple[Literal["hard", "soft"], int, int]


def row_label(kind: str, value: int, cards: int | None = None) -> str:
    """A row's name, such as "soft 18", "pair T" or "hard 16 (4 cards)"."""
    name = PAIR_NAMES[value] if kind == "pair" else value
    return f"{kind} {name}" + (f" ({cards} cards)" if cards else "")
