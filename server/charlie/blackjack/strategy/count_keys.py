"""The keys of a count file, which are also every counter's options."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.strategy.chart import Chart
from charlie.blackjack.strategy.chart_files import read_charts
from charlie.blackjack.strategy.count_values import checked_halves, read_index_plays, read_tags
from charlie.blackjack.strategy.counts import HI_LO, LOWEST_COUNT, BadPlaybook, Count
from charlie.blackjack.strategy.playbook import check_habits
from charlie.blackjack.strategy.ramps import BET_OPTIONS, Bets, by_count, checked_count
from charlie.blackjack.strategy.systems import System
from charlie.core.errors import brief

_SYSTEM_COUNTS = ("insure_at", "raise_from", "top_at")
_HABIT_COUNTS = ("enter_at", "leave_below", "side_bets_from")
_HABITS = ("boxes", "error_rate", *_HABIT_COUNTS)
_JUDGING = ("deck_estimate", "rounding")
KEYS = (
    *("tags", "count", "initial", "initial_per_deck", "ace_side_count", "chart", "indices"),
    *_JUDGING,
    *_SYSTEM_COUNTS,
    *BET_OPTIONS,
    *_HABITS,
)


@dataclass(frozen=True, slots=True)
class CountKeys:
    """The keys that have been set, with their values checked."""

    values: Mapping[str, Any] = field(default_factory=dict)
    bets: Bets = field(default_factory=Bets)

    def overridden(self, given: Mapping[str, Any], folder: Path = Path()) -> "CountKeys":
        """These keys with `given` on top. The path of a chart starts from `folder`."""
        new = {k: _checked(k, value, folder) for k, value in given.items() if k not in BET_OPTIONS}
        if {"raise_from", "top_at"} <= new.keys() and new["top_at"] < new["raise_from"]:
            raise BadPlaybook("top_at cannot be under raise_from")
        if new.get("indices") is True:
            del new["indices"]
        elif new.get("indices") is False:
            new = {"insure_at": None, **new, "indices": ()}
        values = {**self.values, **new}
        check_habits(
            values.get("boxes", {}),
            values.get("enter_at"),
            values.get("leave_below"),
            values.get("error_rate", 0),
        )
        bets = {key: value for key, value in given.items() if key in BET_OPTIONS}
        return CountKeys(values, self.bets.overridden(bets))

    @property
    def charts(self) -> Mapping[bool, Chart] | None:
        """The charts of the key `chart`, by `double_after_split`."""
        return self.values.get("chart")

    @property
    def habits(self) -> dict[str, Any]:
        """The keys that are fields of a `Playbook`."""
        return self._among(_HABITS)

    def applied(self, system: System, rules: Rules) -> System:
        """`system`, with each key that is set in place of its own."""
        count = self._count(system.count, rules.decks)
        plays = self.values.get("indices", system.plays)
        return replace(system, count=count, plays=plays, **self._among(_SYSTEM_COUNTS))

    def _count(self, own: Count, decks: int) -> Count:
        values = self.values
        # An unbalanced system starts lower by its imbalance for each deck.
        per_deck = 0 if own.true_count else -own.imbalance
        initial = values.get("initial", own.initial - per_deck * decks)
        tagged = values.get("tags", own)
        side = values.get("ace_side_count", own.ace_side_count)
        return replace(
            own,
            tags=tagged.tags,
            card_tags=tagged.card_tags,
            initial=initial + values.get("initial_per_deck", per_deck) * decks,
            true_count=values.get("count", own.true_count),
            # Its natural weight makes an ace count for bets as a ten does.
            ace_side_count=tagged.tags[0] - tagged.tags[-1] if side is True else side,
            **self._among(_JUDGING),
        )

    def _among(self, keys: tuple[str, ...]) -> dict[str, Any]:
        return {key: self.values[key] for key in keys if key in self.values}


def _checked(key: str, value: Any, folder: Path) -> Any:
    if key in (*_SYSTEM_COUNTS, *_HABIT_COUNTS):
        return checked_count(key, value)
    if key in _JUDGING:
        return getattr(replace(HI_LO, **{key: value}), key)
    match key:
        case "tags":
            return read_tags(value)
        case "count":
            if value not in ("true", "running"):
                raise BadPlaybook(
                    f'count must be "true" or "running", in quotes, not {brief(value)}'
                )
            return value == "true"
        case "initial":
            return checked_halves(key, value, 200)
        case "initial_per_deck":
            return checked_halves(key, value, 100)
        case "ace_side_count":
            return (value or 0) if isinstance(value, bool) else checked_halves(key, value, 20)
        case "indices":
            return value if isinstance(value, bool) else read_index_plays(value)
        case "boxes":
            return by_count(key, value) if isinstance(value, Mapping) else {LOWEST_COUNT: value}
        case "chart":
            if not (isinstance(value, str | Path) and value):
                raise BadPlaybook(f"chart must be the path of a chart file, not {brief(value)}")
            return read_charts(folder / value)
    return value
