"""The hands in a PHH file, and the fields that set each one up.

A file's amounts may be in any unit, and may have fractions. They are held as whole numbers of a
much smaller unit, so that no sum is ever rounded.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from charlie.toolkit import BadRecord, brief, parse_toml
from charlie_holdem.betting import Betting

UNIT = 10**10
# The format writes a stack that nobody knows as `inf`. This is more than any bet can be.
ENDLESS = UNIT**4
_MOST_AMOUNT = 10**15
# The deck has two cards for this many players, after the board and its burned cards.
_MOST_PLAYERS = 22
_NUMBER = re.compile(
    r"\+?([0-9]+|[0-9]{1,3}(,[0-9]{3})+|(?=\.[0-9]))(\.[0-9]*)?(e[+-]?[0-9]{1,2})?"
)
_VARIANTS = {
    "FT": "fixed-limit Texas hold'em",
    "NS": "no-limit short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "fixed-limit Omaha high-low",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud high-low",
    "FR": "razz",
    "N2L1D": "no-limit deuce-to-seven single draw",
    "F2L3D": "fixed-limit deuce-to-seven triple draw",
    "FB": "badugi",
}


@dataclass(frozen=True, slots=True)
class Hand:
    """A hand before its first action. `recorded` is its `finishing_stacks`, if it has any."""

    betting: Betting
    stacks: list[int]
    names: list[str]
    actions: list[Any]
    recorded: list[int] | None


def looks_like_phh(name: str, start: str) -> bool:
    has_a_field = re.search(r"(?im)^\s*(variant|antes|blinds_or_straddles)\s*=", start)
    return name.lower().endswith((".phh", ".phhs")) or bool(has_a_field)


def tables_in(text: str) -> list[tuple[str, dict[str, Any]]]:
    """Each hand's label and fields, in the file's order. A lone hand has the label 1."""
    whole = parse_toml(text)
    tables = {key: value for key, value in whole.items() if isinstance(value, dict)}
    loose = [key for key in whole if key not in tables]
    # Beside tables, a key such as a title is no hand.
    if loose and (not tables or {"variant", "actions"} & {key.lower() for key in loose}):
        hands = [item for item in tables.items() if "actions" in item[1]]
        return [("1", whole), *hands]
    return list(tables.items())


def read_hand(table: Mapping[str, Any]) -> Hand:
    """Raises `BadRecord`, naming the field, unless it is a hand of no-limit hold'em."""
    fields = {key.lower(): value for key, value in table.items()}
    if len(fields) < len(table):
        ((twice, _),) = Counter(map(str.lower, table)).most_common(1)
        raise BadRecord(f"the field {brief(twice)} appears twice")
    if (variant := str(_field(fields, "variant")).strip().upper()) != "NT":
        known = f", {_VARIANTS[variant]}," if variant in _VARIANTS else ""
        raise BadRecord(
            f"the variant {brief(fields['variant'])}{known} cannot be played; "
            "only 'NT', no-limit Texas hold'em, can"
        )
    stacks = _amounts(fields, "starting_stacks")
    if not 2 <= (count := len(stacks)) <= _MOST_PLAYERS:
        raise BadRecord(f"starting_stacks: a hand has 2 to {_MOST_PLAYERS} players, not {count}")
    if 0 in stacks:
        raise BadRecord(f"starting_stacks: p{stacks.index(0) + 1} has no chips")
    antes, blinds = (_amounts(fields, key, count) for key in ("antes", "blinds_or_straddles"))
    if count == 2:
        # Heads-up, the format lists the button's forced bets first, though the button is p2.
        antes, blinds = antes[::-1], blinds[::-1]
    if not (min_bet := amount(_field(fields, "min_bet"), "min_bet")):
        raise BadRecord("min_bet must be above 0")
    if not isinstance(trims := fields.get("ante_trimming_status", False), bool):
        raise BadRecord(f"ante_trimming_status is true or false, not {brief(trims)}")
    if not isinstance(actions := _field(fields, "actions"), list):
        raise BadRecord(f"actions is a list of texts such as 'p1 cc', not {brief(actions)}")
    return Hand(
        Betting(stacks, antes, blinds, min_bet, trims),
        stacks,
        _names(fields.get("players"), count),
        actions,
        _amounts(fields, "finishing_stacks", count) if "finishing_stacks" in fields else None,
    )


def amount(value: object, field: str) -> int:
    """A number, or its text, in small units. Raises `BadRecord` unless it is 0 or more.

    >>> amount("1,200.50", "cbr") / UNIT, amount(0.1, "min_bet") / UNIT
    (1200.5, 0.1)
    """
    text = str(value).strip().lower() if isinstance(value, int | float | str) else ""
    if len(text) > 40 or not _NUMBER.fullmatch(text):
        raise BadRecord(f"{field}: {brief(value)} is not an amount, such as 200 or 0.25")
    if (number := Decimal(text.replace(",", ""))) > _MOST_AMOUNT:
        raise BadRecord(f"{field}: {brief(value)} is over the limit of {_MOST_AMOUNT:,}")
    return round(number * UNIT)


def in_file_units(small: int) -> int | float | None:
    """An amount as the file would give it. An endless stack has none."""
    if small > ENDLESS // 2:
        return None
    return small / UNIT if small % UNIT else small // UNIT


def in_words(small: int) -> str:
    number = in_file_units(small)
    return "any amount" if number is None else f"{number:,}"


def _field(fields: Mapping[str, Any], key: str) -> Any:
    if key not in fields:
        raise BadRecord(f"the field {key} is missing")
    return fields[key]


def _amounts(fields: Mapping[str, Any], key: str, count: int | None = None) -> list[int]:
    if not isinstance(values := _field(fields, key), list):
        raise BadRecord(f"{key} is a list with an amount for each player, not {brief(values)}")
    if count not in (None, len(values)):
        raise BadRecord(f"{key} has {len(values)} amounts, but starting_stacks has {count}")

    def one(value: object) -> int:
        if value == math.inf and key.endswith("stacks"):
            return ENDLESS
        # A program that adds floats up may leave a stack just below zero.
        if isinstance(value, float) and abs(value) < 1 / UNIT:
            return 0
        if key == "blinds_or_straddles" and isinstance(value, int | float) and value < 0:
            return -amount(-value, key)
        return amount(value, key)

    return [one(value) for value in values]


def _names(players: object, count: int) -> list[str]:
    given = players if isinstance(players, list) and len(players) == count else [""] * count
    return [f"p{n} ({name})" if name else f"p{n}" for n, name in enumerate(given, 1)]
