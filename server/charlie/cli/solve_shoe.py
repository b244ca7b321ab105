"""The option `--shoe` of `charlie solve`, and the line that says what was solved."""

import re
from typing import Annotated

import typer

from charlie.blackjack.game.rules import Rules
from charlie.core.errors import CharlieError, brief

ShoeCounts = Annotated[
    str | None,
    typer.Option(
        "--shoe",
        metavar="A,2,...,T",
        help="Ten counts, before any named cards are removed. [default: a full shoe]",
    ),
]


def parse_shoe(text: str | None) -> tuple[int, ...] | None:
    """Read `--shoe`. The solver judges whether a round can be dealt from it.

    >>> parse_shoe("4,4,4,4,4, 4 4 4 0 16")
    (4, 4, 4, 4, 4, 4, 4, 4, 0, 16)
    """
    if text is None:
        return None
    words = re.split(r"\s*,\s*|\s+", text.strip()) if text.strip() else []
    if len(words) != 10:
        raise CharlieError(f"--shoe takes ten counts, for A,2,...,9,T, not {len(words)}")
    for rank, word in zip("A23456789T", words, strict=True):
        if not re.fullmatch("[0-9]+", word):
            raise CharlieError(
                f"--shoe: the count for {rank} must be a whole number from 0, not {brief(word)}"
            )
        if len(word) > 9:
            raise CharlieError(f"--shoe: the count for {rank} is too large: {brief(word)}")
    return tuple(map(int, words))


def describe_setting(rules: Rules, counts: tuple[int, ...] | None) -> str:
    if counts is None:
        return rules.describe()
    _decks, _dealt, play = rules.describe().split(", ", 2)
    return f"shoe {','.join(map(str, counts))} ({sum(counts)} cards), {play}"


def print_setting(rules: Rules, counts: tuple[int, ...] | None) -> None:
    print(describe_setting(rules, counts), end="\n\n")
