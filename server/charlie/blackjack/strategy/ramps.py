"""How much a counter bets at each count: by a spread, by a ramp or by a Kelly fraction."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.strategy.counts import (
    HIGHEST_COUNT,
    LOWEST_COUNT,
    POINTS,
    BadPlaybook,
    Count,
)
from charlie.blackjack.strategy.systems import System
from charlie.core.errors import brief
from charlie.core.money import MAX_CHIPS

_COUNTS = range(LOWEST_COUNT, HIGHEST_COUNT + 1)
_MOST_UNITS = 1_000_000
_PER_DECK = (4,) * 9 + (16,)
# Griffin's effects of removal: the change in edge when an A, 2, ... T leaves one deck.
_REMOVAL = (-0.0061, 0.0038, 0.0044, 0.0055, 0.0069, 0.0046, 0.0028, 0.0, -0.0018, -0.0051)
_VARIANCE = 1.3
# The gains at Hi-Lo's +2 and +5, which place a ramp for a system that names no counts.
_RAISING_GAIN, _TOP_GAIN = 0.01, 0.025
# Kelly bets grow without end, so only those up to this gain, Hi-Lo's +10, are worth a warning.
_RARE_GAIN = 0.052


@dataclass(frozen=True, slots=True)
class Bets:
    """A counter's betting options, where a unit is the table's minimum. With none, it bets flat."""

    spread: float | None = None
    ramp: list[float] | Mapping[Any, float] | None = None
    kelly: float | None = None
    bankroll: float | None = None
    sit_out_below: int | None = None
    round_to: int | None = None

    def __post_init__(self) -> None:
        if self.spread is not None:
            _check_number("spread", self.spread, 1, _MOST_UNITS)
        if self.kelly is not None:
            _check_number("kelly", self.kelly, 0.01, 2)
        if self.bankroll is not None:
            _check_number("bankroll", self.bankroll, 1, 10**12)
        if self.sit_out_below is not None:
            checked_count("sit_out_below", self.sit_out_below)
        if self.round_to is not None:
            _check_number("round_to", self.round_to, 1, _MOST_UNITS)
            if type(self.round_to) is not int:
                raise BadPlaybook(f"round_to is in whole chips, not {brief(self.round_to)}")
        if self.ramp is not None:
            object.__setattr__(self, "ramp", _checked_ramp(self.ramp))
            if self.spread is not None or self.kelly is not None:
                raise BadPlaybook("ramp sets every bet, so it cannot go with spread or kelly")
        if self.kelly is not None and self.bankroll is None:
            raise BadPlaybook("kelly needs a bankroll in chips, as in kelly=0.5,bankroll=10000")
        if self.bankroll is not None and self.kelly is None:
            raise BadPlaybook("bankroll sizes Kelly bets, so it needs kelly, as in kelly=0.5")

    def overridden(self, options: Mapping[str, Any]) -> "Bets":
        """These bets with `options` on top. A ramp, and a spread or Kelly, displace each other."""
        kept = {key: getattr(self, key) for key in BET_OPTIONS}
        if "ramp" in options:
            kept |= {"spread": None, "kelly": None, "bankroll": None}
        if options.keys() & {"spread", "kelly"}:
            kept["ramp"] = None
        return Bets(**{**kept, **options})

    def chips(
        self, system: System, rules: Rules, edge: float, min_bet: int, max_bet: int
    ) -> dict[int, int]:
        """The bet from each count up, within the limits. `edge` is that off the top."""
        units_at = self._units(system, rules, edge, min_bet)
        steps: dict[int, int] = {}
        last = None
        for count in _COUNTS:
            units = units_at(count)
            sits_out = not units or (self.sit_out_below is not None and count < self.sit_out_below)
            chips = 0 if sits_out else self._placed(units * min_bet, min_bet, max_bet)
            if chips != last:
                steps[count] = last = chips
        return steps

    def warnings(
        self, system: System, rules: Rules, edge: float, min_bet: int, max_bet: int
    ) -> list[str]:
        """Where the table's limits change these bets. The arguments are those of `chips`."""
        units_at = self._units(system, rules, edge, min_bet)
        counts = [n for n in _COUNTS if self.sit_out_below is None or n >= self.sit_out_below]
        if self.kelly:
            counts = [n for n in counts if gain(system.count, rules, n) <= _RARE_GAIN]
        units = [units_at(count) for count in counts if units_at(count)] or [1]
        found = clipped_by_maximum(max(units), min_bet, max_bet)
        if _nearest(min(units) * min_bet) < min_bet:
            found.append(
                f"the table's minimum bet of {min_bet:,} raises a bet of {min(units):g} units to 1"
            )
        return found

    def _placed(self, chips: float, min_bet: int, max_bet: int) -> int:
        step = self.round_to or 1
        fewest, most = -(-min_bet // step), max_bet // step
        if self.round_to and fewest > most:
            raise BadPlaybook(
                f"round_to is {step:,}, but no multiple of that is within the table's limits "
                f"of {min_bet:,} to {max_bet:,}"
            )
        return step * min(max(_nearest(chips / step), fewest), most)

    def _units(
        self, system: System, rules: Rules, edge: float, min_bet: int
    ) -> Callable[[int], float]:
        if self.kelly and self.bankroll:
            per_edge = self.kelly * self.bankroll / _VARIANCE / min_bet
            most = self.spread or float("inf")
            return lambda n: min(max(per_edge * (edge + gain(system.count, rules, n)), 1), most)
        if isinstance(self.ramp, Mapping):
            steps = dict(self.ramp)
        elif self.ramp:
            steps = dict(enumerate(self.ramp, _raising_count(system, rules)))
        elif self.spread and self.spread > 1:
            steps = _even_steps(self.spread, system, rules)
        else:
            return lambda _: 1
        under = min(steps[min(steps)], 1)
        return lambda n: next((steps[at] for at in reversed(steps) if at <= n), under)


BET_OPTIONS = tuple(field.name for field in fields(Bets))


def clipped_by_maximum(units: float, min_bet: int, max_bet: int) -> list[str]:
    """A warning if the table does not take a top bet of so many units, or else none."""
    chips = _nearest(units * min_bet)
    if chips <= max_bet:
        return []
    return [
        f"the table's maximum bet of {max_bet:,} clips the top bet of {chips:,} chips, so the "
        f"spread ends at {max_bet / min_bet:,.4g} times the minimum instead of {units:,.4g}. "
        "Raise the maximum (--max-bet), or lower the minimum or the spread"
    ]


def ramp_option(steps: Mapping[int, int], min_bet: int) -> str:
    """The option that bets these chips from each count up, and the lowest step under them too.

    >>> ramp_option({1: 5, 2: 20}, 5), ramp_option({1: 4, 2: 10}, 3)
    ('ramp={1=1,2=4}', 'ramp={-64=1.3,2=3.3}')
    """
    (lowest, chips), *rest = sorted(steps.items())
    # Under its lowest count a ramp bets one unit at most, so a larger bet must start at the bottom.
    first = (lowest if chips <= min_bet else LOWEST_COUNT, chips)
    # With as many decimals as the minimum has digits, units round back to the same chips.
    digits = len(str(min_bet))
    units = {n: f"{bet / min_bet:.{digits}f}".rstrip("0").rstrip(".") for n, bet in (first, *rest)}
    return "ramp={" + ",".join(f"{count}={bet}" for count, bet in units.items()) + "}"


def gain(count: Count, rules: Rules, value: int) -> float:
    """An estimate of the edge at a count, less that off the top.

    >>> from charlie.blackjack.strategy.playbook import HI_LO
    >>> round(gain(HI_LO, Rules(), 2), 5)
    0.01034
    """
    imbalance = count.imbalance
    totals = [0] * 10
    for card, points in count.points(betting=True).items():
        totals[card.value - 1] += points
    tags = [total / POINTS / cards for total, cards in zip(totals, _PER_DECK, strict=True)]
    ranks = list(zip(_PER_DECK, [t - imbalance / 52 for t in tags], _REMOVAL, strict=True))
    squares = sum(cards * tag * tag for cards, tag, _ in ranks)
    if not squares:
        return 0.0
    slope = sum(cards * tag * effect for cards, tag, effect in ranks) / squares
    # A running count does not tell the depth, so it is read at the middle of the dealt cards.
    decks_dealt = rules.decks * rules.penetration / 2
    decks_left = rules.decks - decks_dealt
    running = value * decks_left if count.true_count else value
    return slope * (running - count.initial - imbalance * decks_dealt) / decks_left


def checked_count(name: str, value: object) -> int:
    if type(value) is not int or value not in _COUNTS:
        raise BadPlaybook(
            f"{name} must be a whole count from {LOWEST_COUNT} to {HIGHEST_COUNT}, "
            f"not {brief(value)}"
        )
    return value


def by_count(name: str, table: Mapping[Any, Any]) -> dict[int, Any]:
    """A table whose keys are counts or their text, in order of count."""
    steps = {}
    for key, value in table.items():
        is_digits = isinstance(key, str) and re.fullmatch(r"[+-]?[0-9]{1,9}", key)
        count = checked_count(f"each key of {name}", int(key) if is_digits else key)
        if count in steps:
            raise BadPlaybook(f"{name} gives the count {count} twice")
        steps[count] = value
    return dict(sorted(steps.items()))


def _even_steps(spread: float, system: System, rules: Rules) -> dict[int, float]:
    first, top = _raising_count(system, rules), system.top_at
    if top is None:
        top = _first_gaining(_TOP_GAIN, "top_at", system, rules)
    top = max(top, first)
    rise = (spread - 1) / (top - first + 1)
    steps = {n: min(_nearest(1 + rise * (n - first + 1)), spread) for n in range(first, top)}
    return {**steps, top: spread}


def _raising_count(system: System, rules: Rules) -> int:
    if system.raise_from is not None:
        return system.raise_from
    first = _first_gaining(_RAISING_GAIN, "raise_from", system, rules)
    return first if system.top_at is None else min(first, system.top_at)


def _first_gaining(wanted: float, key: str, system: System, rules: Rules) -> int:
    if gain(system.count, rules, LOWEST_COUNT) < wanted:
        for count in _COUNTS:
            if gain(system.count, rules, count) >= wanted:
                return count
    raise BadPlaybook(f"these tags do not show where to raise the bet; set {key}")


def _checked_ramp(ramp: object) -> list[float] | dict[int, float]:
    if not isinstance(ramp, list | tuple | Mapping) or not ramp:
        raise BadPlaybook(
            "ramp must be a list of units, such as [2, 4, 8], or a table of count = units, "
            f"such as {{ 2 = 4, 4 = 8 }}, not {brief(ramp)}"
        )
    for units in ramp.values() if isinstance(ramp, Mapping) else ramp:
        _check_number("each bet of ramp", units, 0, MAX_CHIPS)
    return by_count("ramp", ramp) if isinstance(ramp, Mapping) else list(ramp)


def _check_number(name: str, value: object, least: float, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise BadPlaybook(f"{name} must be a number from {least} to {most:,}, not {brief(value)}")


def _nearest(number: float) -> int:
    return int(number + 0.5)
