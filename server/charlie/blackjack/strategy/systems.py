"""Counting systems, and the published ones fitted to a table's rules."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rule_tables import (
    DEALER_22,
    DEALER_BLACKJACK,
    DEALER_BUST,
    DOUBLED,
    WAITING,
    rule_tables,
)
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.strategy.counts import HI_LO, Count
from charlie.blackjack.strategy.index_plays import IndexPlay

_STAND, _DOUBLE, _SURRENDER = Action.STAND, Action.DOUBLE, Action.SURRENDER

DERIVED_INDICES = Path(__file__).with_name("indices.json")
_BALANCED_TAGS = {
    "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
    "omega-2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    "halves": (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1),
    "hi-opt-1": (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi-opt-2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
}
_KO_TAGS = (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)
_KO_PIVOT = 4
# Those for three, five and seven decks are interpolated.
_KO_KEY_COUNTS = {1: 2, 2: 1, 3: 0, 4: -1, 5: -2, 6: -4, 7: -5, 8: -6}


@dataclass(frozen=True, slots=True)
class System:
    """A count, and what turns on it. Bets rise from the count `raise_from` to `top_at`."""

    count: Count
    plays: tuple[IndexPlay, ...] = ()
    insure_at: int | None = None
    raise_from: int | None = None
    top_at: int | None = None


def hi_lo(rules: Rules) -> System:
    """Hi-Lo, with Schlesinger's Illustrious 18 and Fab 4 for several decks."""
    h17 = rules.hit_soft_17
    plays = [
        *_against("T", _STAND, {16: 0, 15: 4}),
        *_against("9", _STAND, {16: 5}),
        *_against("2", _STAND, {12: 3, 13: -1}),
        *_against("3", _STAND, {12: 2, 13: -2}),
        *_against("4", _STAND, {12: 0}),
        *_against("5", _STAND, {12: -2}),
        *_against("6", _STAND, {12: -3 if h17 else -1}),
        *_against("2", _DOUBLE, {9: 1}),
        *_against("7", _DOUBLE, {9: 3}),
        *_against("T", _DOUBLE, {10: 4}),
        *_against("A", _DOUBLE, {10: 3 if h17 else 4}),
        IndexPlay("pair", 10, "5", Action.SPLIT, 5),
        IndexPlay("pair", 10, "6", Action.SPLIT, 4),
        *_against("9", _SURRENDER, {15: 2}),
        *_against("T", _SURRENDER, {14: 3, 15: 0}),
        *_against("A", _SURRENDER, {15: -1 if h17 else 2}),
    ]
    # With one or two decks, waiting for +1 would pass up a double that the chart rightly makes.
    if h17 or rules.decks > 2:
        plays += _against("A", _DOUBLE, {11: -1 if h17 else 1})
    return System(HI_LO, _sound_under(rules, plays), insure_at=3, raise_from=2, top_at=5)


def knock_out(rules: Rules) -> System:
    """Vancura and Fuchs's Knock-Out count."""
    count = Count(_KO_TAGS, _KO_PIVOT - 4 * rules.decks, true_count=False)
    system = System(count, raise_from=_KO_KEY_COUNTS[rules.decks], top_at=_KO_PIVOT)
    return _with_derived_indices("ko", system, rules)


def _red_seven(rules: Rules) -> System:
    """Snyder's Red 7. Its pivot, 0, is Hi-Lo's true count of +2 at any depth."""
    count = Count(HI_LO.tags, -2 * rules.decks, true_count=False, card_tags={"7h": 1, "7d": 1})
    system = System(count, raise_from=0, top_at=max(rules.decks, 2))
    return _with_derived_indices("red-7", system, rules)


def _balanced(name: str, rules: Rules) -> System:
    return _with_derived_indices(name, System(Count(_BALANCED_TAGS[name])), rules)


SYSTEMS: Mapping[str, Callable[[Rules], System]] = {
    "hi-lo": hi_lo,
    "ko": knock_out,
    "red-7": _red_seven,
    **{name: partial(_balanced, name) for name in _BALANCED_TAGS},
}


def derived_key(name: str, count: Count, rules: Rules) -> str:
    """The entry of `DERIVED_INDICES` for a system under these rules."""
    # A true count's indices hardly move past two decks, so those for six serve.
    decks = 6 if count.true_count and rules.decks > 2 else rules.decks
    return f"{name} {decks} {'H17' if rules.hit_soft_17 else 'S17'}"


def _with_derived_indices(name: str, system: System, rules: Rules) -> System:
    derived = _derived_indices()[derived_key(name, system.count, rules)]
    plays = [
        IndexPlay(kind, value, upcard, Action(action), index, below)
        for kind, value, upcard, action, index, below in derived["plays"]
    ]
    return replace(system, plays=_sound_under(rules, plays), insure_at=derived["insure_at"])


@cache
def _derived_indices() -> Any:
    return json.loads(DERIVED_INDICES.read_bytes())


def _against(upcard: str, action: Action, indices: dict[int, int]) -> list[IndexPlay]:
    return [IndexPlay("hard", total, upcard, action, index) for total, index in indices.items()]


def _sound_under(rules: Rules, plays: Iterable[IndexPlay]) -> tuple[IndexPlay, ...]:
    """The plays whose indices still hold under these rules.

    They were worked out for a dealer who peeks and busts at 22, late surrender, doubling after
    a split, and no Charlie.
    """
    tables = rule_tables(rules)
    single, doubled = tables.pays[WAITING], tables.pays[DOUBLED + WAITING]
    if single[DEALER_22] != single[DEALER_BUST]:
        return ()
    loses_doubles = not tables.peeks and doubled[DEALER_BLACKJACK] < single[DEALER_BLACKJACK]

    def is_sound(play: IndexPlay) -> bool:
        if play.action is _SURRENDER:
            return rules.surrender == "late"
        if play.action is _DOUBLE:
            risks_blackjack = loses_doubles and play.upcard in "TA"
            # A double gives up the chance of five cards, which moves its index by 2 or more.
            return not risks_blackjack and rules.charlie_cards != 5
        if play.action is Action.SPLIT:
            # Only tens are split with no thought of doubling afterwards.
            needs_double = play.value != 10 and not rules.double_after_split
            return not needs_double and not (loses_doubles and play.upcard in "TA")
        return True

    return tuple(filter(is_sound, plays))
