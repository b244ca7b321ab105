"""The options that several commands share."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Any

import typer

from charlie.blackjack.game.rules import PRESETS, Rules
from charlie.blackjack.game.shorthand import is_shorthand, read_shorthand
from charlie.core.errors import BadRules, CharlieError, brief
from charlie.plugin.specs import read_value

MAX_COUNT = 10**15

_COUNT = re.compile(r"([0-9]+(?:_[0-9]+|,[0-9]{3})*(?:\.[0-9]+)?(?:e\+?[0-9]{1,2})?)([kmbg]?)")
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}

Preset = Annotated[
    str | None,
    typer.Option(
        "--preset",
        metavar="NAME",
        help=f"{', '.join(PRESETS)}, or rules as in '6D H17 DAS LS'. [default: classic]",
    ),
]
RuleChanges = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="KEY=VALUE", help="Change a rule, as in decks=2. Repeatable."),
]
GameName = Annotated[str, typer.Option("--game", metavar="NAME", help="An installed game.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON on stdout.")]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="Repeat a run. Without it, one is picked and shown."),
]
Workers = Annotated[
    str | None,
    typer.Option("--workers", metavar="N", help="Cores to use. [default: all, for a long run]"),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."),
]


def optional_count(text: str | None, option: str) -> int | None:
    return None if text is None else parse_count(text, option)


def parse_count(text: str, option: str) -> int:
    """Read a positive whole number.

    >>> [parse_count(text, "--rounds") for text in ("1e6", "1_000_000", "1M", "2.5k")]
    [1000000, 1000000, 1000000, 2500]
    """
    if match := _COUNT.fullmatch(text.strip().lower()):
        count = Decimal(match[1].replace(",", "")) * _SCALES[match[2]]
        if count > MAX_COUNT:
            raise CharlieError(f"{option} can be at most {MAX_COUNT:,}, not {brief(text)}")
        if count >= 1 and count == int(count):
            return int(count)
    raise CharlieError(
        f"{option} takes a whole number from 1, such as 5000, 1e6 or 1M, not {brief(text)}"
    )


def rules_from(
    preset: str | None, changes: Iterable[str] | None, default: Rules | None = None
) -> Rules:
    """The rules that `--preset` and `--rule` name; without a preset, `default` is changed."""
    values: dict[str, Any] = {}
    for change in changes or ():
        written_short = "=" not in change and is_shorthand(change)
        values |= read_shorthand(change) if written_short else rule_changes([change])
    return (
        (default or Rules()).replace(**values) if preset is None else Rules.preset(preset, **values)
    )


def rule_changes(changes: Iterable[str] | None) -> dict[str, Any]:
    """The keys and values that `--rule` names."""
    values = {}
    for change in changes or ():
        key, equals, value = change.partition("=")
        if not equals:
            raise BadRules(f"--rule takes KEY=VALUE, such as decks=2, not {brief(change)}")
        # TOML would take neither "True" nor ".5".
        values[key.strip()] = read_value(re.sub(r"^\.", "0.", value.strip().lower()))
    return values
