"""The figures of a simulation as plain data, which the reports read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from charlie.blackjack.analysis.best_ramp import Ramp
from charlie.blackjack.game.rules import Rules


@dataclass(frozen=True, slots=True)
class BetResult:
    """What one kind of bet won.

    `ev` is `net_cents / initial_bets_cents`. A figure that needs more rounds is `None`.
    """

    ev: float | None
    se: float | None
    sd: float | None
    net_cents: int
    initial_bets_cents: int
    rounds_played: int
    ev_low: float | None
    ev_high: float | None


@dataclass(frozen=True, slots=True)
class CountResult(BetResult):
    """The main game at one count. `frequency` is its share of the rounds dealt.

    `boxes` is their mean number, and `luck_cents` the part of `net_cents` that was luck.
    """

    count: int
    rounds_dealt: int
    frequency: float
    boxes: float = 1
    luck_cents: float | None = None


@dataclass(frozen=True, slots=True)
class LuckFreeResult:
    """A seat's figures with the luck of the cards taken out. Errors are taken over `shoes`.

    `gain` is how many times more rounds the real chips would need for the same error.
    """

    ev: float
    se: float | None
    ev_low: float | None
    ev_high: float | None
    win_per_100: float
    win_per_100_se: float | None
    score: float | None
    score_low: float | None
    score_high: float | None
    shoes: int
    gain: float | None
    best_ramp: Ramp | None
    no_ramp_reason: str | None


@dataclass(frozen=True, slots=True)
class CountingSystem:
    """What a seat counts and plays by. `ramp` is in chips, from each count up."""

    tags: Mapping[str, float]
    count: str
    insure_at: int | None
    indices: tuple[str, ...]
    ramp: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class SeatResult(BetResult):
    """All that a seat won, over its initial main bets. Each part is given over its own stakes.

    Figures per 100 rounds are in chips, over the rounds dealt. Fields that start with an
    underscore serve the reports, and are not in the JSON.
    """

    bot: str
    main: BetResult
    side_bets: Mapping[str, BetResult]
    rounds_dealt: int
    win_per_100: float | None
    win_per_100_se: float | None
    sd_per_100: float | None
    bankroll_cents: int
    risk_of_ruin: float | None
    risk_of_ruin_low: float | None
    risk_of_ruin_high: float | None
    n0: float | None
    n0_low: float | None
    n0_high: float | None
    score: float | None
    score_low: float | None
    score_high: float | None
    hands: int
    outcomes: Mapping[str, float]
    by_count: tuple[CountResult, ...] = field(repr=False)
    spread: int
    best_ramp: Ramp | None
    no_ramp_reason: str | None
    ramp_rounds_needed: int | None
    _allowed_spread: float = field(repr=False, compare=False)
    _as_counter: bool = field(repr=False, compare=False)
    _paths: tuple[tuple[int, ...], ...] = field(repr=False, compare=False)
    _path_step: int = field(repr=False, compare=False)
    luck_free: LuckFreeResult | None = None
    system: CountingSystem | None = None


@dataclass(frozen=True, slots=True)
class TableResult:
    """The results of a headless table, and what is needed to repeat it."""

    rules: Rules
    shoe: str
    seed: int
    engine: str
    rounds: int
    void_rounds: int
    seconds: float
    seats: tuple[SeatResult, ...]
    engine_reason: str = ""
    interrupted: bool = False
    min_bet: int = 5
    max_bet: int = 500
    bankroll: int | None = None
    companion: str | None = None
    notes: tuple[str, ...] = ()
    command: str = ""

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `charlie simulate --json`."""
        plain: dict[str, Any] = _plain(self)
        return plain | {"seats": [{"bot": seat["bot"]} | seat for seat in plain["seats"]]}


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        names = [each.name for each in fields(value) if not each.name.startswith("_")]
        return {name: _plain(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
