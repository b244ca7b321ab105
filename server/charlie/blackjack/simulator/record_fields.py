"""Checking a round record's fields."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card, parse_cards
from charlie.blackjack.game.rules import MAX_SEATS, Rules
from charlie.blackjack.game.stakes import Stake
from charlie.core.errors import BadCard, BadRecord, BadRules, unknown
from charlie.core.money import MAX_CHIPS, format_chips
from charlie.core.replay import RECORD_VERSION

RECORD_KEYS = (
    *("rules", "bets", "cards", "plays"),
    *("version", "game", "bankrolls_cents", "side_bets", "name", "note", "expect"),
)
_ACTIONS = {action.value: action for action in Action}


@dataclass(frozen=True, slots=True)
class Script:
    """What a well-formed record says happened."""

    rules: Rules
    stakes: list[Stake]
    cards: tuple[Card, ...]
    plays: list[Action]


def read_script(record: Mapping[str, Any]) -> Script:
    """Raises `BadRecord`, naming the field, unless the record is well formed."""
    version = record.get("version", RECORD_VERSION)
    if type(version) is not int or version != RECORD_VERSION:
        raise BadRecord(f"version must be {RECORD_VERSION}, not {_quote(version)}")
    for key in record:
        if key not in RECORD_KEYS:
            raise BadRecord(unknown("key", key, RECORD_KEYS))
    for key in ("bets", "cards"):
        if key not in record:
            raise BadRecord(f"the key {key!r} is missing")
    return Script(_rules(record), _stakes(record), _cards(record), _plays(record))


def _rules(record: Mapping[str, Any]) -> Rules:
    changes = record.get("rules", {})
    if not isinstance(changes, Mapping):
        raise BadRecord(f'rules must be an object such as {{"decks": 2}}, not {_quote(changes)}')
    try:
        return Rules.preset("classic", **changes)
    except BadRules as error:
        raise BadRecord(f"rules: {error}") from None


def _stakes(record: Mapping[str, Any]) -> list[Stake]:
    bets = record["bets"]
    if not isinstance(bets, list | tuple):
        raise BadRecord(f"bets must be a list such as [10], not {_quote(bets)}")
    if not 1 <= len(bets) <= MAX_SEATS:
        raise BadRecord(f"bets must list 1 to {MAX_SEATS} seats, not {len(bets)}")
    bankrolls = _per_seat(record, "bankrolls_cents", len(bets))
    side_bets = _per_seat(record, "side_bets", len(bets))
    return [_stake(seat, bets[seat], bankrolls[seat], side_bets[seat]) for seat in range(len(bets))]


def _per_seat(record: Mapping[str, Any], key: str, seats: int) -> Sequence[Any]:
    values = record.get(key)
    if values is None:
        return [None] * seats
    if not isinstance(values, list | tuple) or len(values) != seats:
        raise BadRecord(f"{key} must list one entry per bet ({seats}), not {_quote(values)}")
    return values


def _stake(seat: int, chips: Any, bankroll_cents: Any, side_bets: Any) -> Stake:
    _check_chips(f"bets[{seat}]", chips)
    if bankroll_cents is not None and (type(bankroll_cents) is not int or bankroll_cents < 0):
        raise BadRecord(
            f"bankrolls_cents[{seat}] must be whole cents, 0 or more, not {_quote(bankroll_cents)}"
        )
    if side_bets is not None and not isinstance(side_bets, Mapping):
        raise BadRecord(f"side_bets[{seat}] must map names to chips, not {_quote(side_bets)}")
    for name, side_chips in (side_bets or {}).items():
        _check_chips(f"side_bets[{seat}][{_quote(name)}]", side_chips)
    stake = Stake(seat, chips, bankroll_cents, side_bets)
    if bankroll_cents is not None and stake.free_cents < 0:
        raise BadRecord(
            f"bets[{seat}]{' with its side bets' if side_bets else ''} is above the bankroll: "
            f"{format_chips(bankroll_cents - stake.free_cents)} chips "
            f"against {format_chips(bankroll_cents)}"
        )
    return stake


def _check_chips(field: str, chips: object) -> None:
    if type(chips) is not int or not 1 <= chips <= MAX_CHIPS:
        raise BadRecord(f"{field} must be 1 to {MAX_CHIPS:,} whole chips, not {_quote(chips)}")


def _cards(record: Mapping[str, Any]) -> tuple[Card, ...]:
    try:
        return parse_cards(_words(record, "cards"))
    except BadCard as error:
        raise BadRecord(f"cards: {error}") from None


def _plays(record: Mapping[str, Any]) -> list[Action]:
    plays = []
    for word in _words(record, "plays"):
        if (action := _ACTIONS.get(word.strip().lower())) is None:
            raise BadRecord(f"plays: {unknown('action', word, _ACTIONS)}")
        plays.append(action)
    return plays


def _words(record: Mapping[str, Any], key: str) -> Sequence[str]:
    value = record.get(key, "")
    if isinstance(value, str):
        return value.replace(",", " ").split()
    if isinstance(value, list | tuple) and all(isinstance(word, str) for word in value):
        return value
    raise BadRecord(f"{key} must be text or a list of texts, not {_quote(value)}")


def _quote(value: object) -> str:
    """A value as the record spelled it, cut short."""
    try:
        text = json.dumps(value, default=repr)
    except RecursionError:
        return "a deeply nested value"
    return text if len(text) <= 60 else f"{text[:57]}..."
