"""Validating a round record's fields, and naming the first fault in the user's words."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, StrictInt, StrictStr, ValidationError
from pydantic_core import ErrorDetails

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card, parse_cards
from charlie.blackjack.game.rules import MAX_SEATS, Rules
from charlie.blackjack.game.stakes import Stake, share_bankroll
from charlie.core.errors import BadCard, BadRecord, BadRules, unknown
from charlie.core.money import MAX_CHIPS, format_chips
from charlie.core.replay import RECORD_VERSION

_ACTIONS = {action.value: action for action in Action}


def _split_text(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


_Chips = Annotated[StrictInt, Field(ge=1, le=MAX_CHIPS)]
_Cents = Annotated[StrictInt, Field(ge=0)]
_Odds = Annotated[StrictStr, Field(pattern="^[1-9][0-9]{0,5}:[1-9][0-9]{0,5}$")]
_Words = Annotated[list[StrictStr], Field(fail_fast=True), BeforeValidator(_split_text)]


class _Record(BaseModel, extra="forbid"):
    """The shape of a record. Replay does not read the last three fields."""

    rules: dict[str, Any] = {}
    bets: list[_Chips] = Field(min_length=1, max_length=MAX_SEATS)
    cards: _Words
    plays: _Words = []
    version: StrictInt = Field(default=RECORD_VERSION, ge=RECORD_VERSION, le=RECORD_VERSION)
    game: Any = None
    bankrolls_cents: list[_Cents | None] | None = Field(default=None, max_length=MAX_SEATS)
    side_bets: list[dict[str, _Chips] | None] | None = Field(default=None, max_length=MAX_SEATS)
    owners: list[_Cents] | None = Field(default=None, max_length=MAX_SEATS)
    paytables: dict[str, dict[str, _Odds]] = {}
    name: Any = None
    note: Any = None
    expect: Any = None


_WHOLE_CHIPS = f"be 1 to {MAX_CHIPS:,} whole chips"
_ONE_PER_BET = "list one entry per bet ({seats})"
# What each field must be, then what its items must be, and then their items.
_REQUIREMENTS = {
    "version": [f"be {RECORD_VERSION}"],
    "rules": ['be an object such as {{"decks": 2}}'],
    "bets": ["be a list such as [10]", _WHOLE_CHIPS],
    "cards": ["be text or a list of texts"],
    "plays": ["be text or a list of texts"],
    "bankrolls_cents": [_ONE_PER_BET, "be whole cents, 0 or more"],
    "owners": [_ONE_PER_BET, "be the index of a bet"],
    "paytables": ["map side bets to paytables", "map lines to odds", 'be odds such as "9:1"'],
    "side_bets": [_ONE_PER_BET, "map names to chips", _WHOLE_CHIPS],
}


@dataclass(frozen=True, slots=True)
class Script:
    """What a well-formed record says happened."""

    rules: Rules
    stakes: list[Stake]
    cards: tuple[Card, ...]
    plays: list[Action]
    paytables: Mapping[str, Mapping[str, str]]


def read_script(record: Mapping[str, Any]) -> Script:
    """Read a record. Raises `BadRecord`, naming the field, unless it is well formed."""
    try:
        fields = _Record.model_validate(record)
    except ValidationError as error:
        # Another version or a misspelled key explains the other faults, so these come first.
        first = min(
            error.errors(), key=lambda e: (e["loc"] != ("version",), e["type"] != "extra_forbidden")
        )
        raise BadRecord(_describe(first, record)) from None
    for key in ("bankrolls_cents", "side_bets", "owners"):
        if record.get(key) is not None and len(record[key]) != len(fields.bets):
            raise BadRecord(_unmet_requirement(record, key))
    try:
        rules = Rules.preset("classic", **fields.rules)
        return Script(
            rules,
            _stakes(fields),
            parse_cards(fields.cards),
            _plays(fields.plays),
            fields.paytables,
        )
    except BadRules as error:
        raise BadRecord(f"rules: {error}") from None
    except BadCard as error:
        raise BadRecord(f"cards: {error}") from None


def _stakes(fields: _Record) -> list[Stake]:
    stakes = []
    for seat, chips in enumerate(fields.bets):
        cents = fields.bankrolls_cents[seat] if fields.bankrolls_cents else None
        side_bets = fields.side_bets[seat] if fields.side_bets else None
        stake = Stake(seat, chips, cents, side_bets)
        if cents is not None and stake.free_cents < 0:
            raise BadRecord(
                f"bets[{seat}]{' with its side bets' if side_bets else ''} is above the bankroll: "
                f"{format_chips(cents - stake.free_cents)} chips against {format_chips(cents)}"
            )
        stakes.append(stake)
    _share_bankrolls(stakes, fields.owners or [])
    return stakes


def _share_bankrolls(stakes: list[Stake], owners: list[int]) -> None:
    for seat, owner in enumerate(owners):
        if owner > seat or owners[owner] != owner:
            raise BadRecord(
                f"owners[{seat}] must be the index of its player's first bet, not {owner}"
            )
        if stakes[seat].bankroll_cents != stakes[owner].bankroll_cents:
            raise BadRecord(f"bets[{seat}] and bets[{owner}] have one owner, so one bankroll")
    for owner in set(owners):
        share_bankroll([stake for stake, each in zip(stakes, owners, strict=True) if each == owner])
        if stakes[owner].free_cents < 0:
            raise BadRecord(f"the boxes of bets[{owner}] are together above their bankroll")


def _plays(words: list[str]) -> list[Action]:
    plays = []
    for word in words:
        if (action := _ACTIONS.get(word.strip().lower())) is None:
            raise BadRecord(f"plays: {unknown('action', word, _ACTIONS)}")
        plays.append(action)
    return plays


def _describe(fault: ErrorDetails, record: Mapping[str, Any]) -> str:
    """One of pydantic's faults as a sentence about the record."""
    # A key that is not valid Unicode is reported with no location.
    key, *path = fault["loc"] or [fault["input"]]
    if key not in _REQUIREMENTS:
        return unknown("key", key, _Record.model_fields)
    if fault["type"] == "missing":
        return f"the key {key!r} is missing"
    if key == "bets" and fault["type"] in ("too_short", "too_long"):
        return f"bets must list 1 to {MAX_SEATS} seats, not {len(record['bets'])}"
    if 0 < len(path) < len(requirements := _REQUIREMENTS[str(key)]):
        place = str(key) + "".join(f"[{_quote(part)}]" for part in path)
        return f"{place} must {requirements[len(path)]}, not {_quote(fault['input'])}"
    return _unmet_requirement(record, str(key))


def _unmet_requirement(record: Mapping[str, Any], key: str) -> str:
    bets = record.get("bets")
    seats = len(bets) if isinstance(bets, list | tuple) else 0
    return f"{key} must {_REQUIREMENTS[key][0].format(seats=seats)}, not {_quote(record[key])}"


def _quote(value: object) -> str:
    """A value as the record spelled it, cut short."""
    try:
        text = json.dumps(value, default=repr)
    except RecursionError:
        return "a deeply nested value"
    return text if len(text) <= 60 else f"{text[:57]}..."
