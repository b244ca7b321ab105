"""What a simulation found."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, is_dataclass
from typing import Any

from charlie.blackjack.analysis.best_ramp import NoRamp, Ramp, best_ramp, own_spread
from charlie.blackjack.analysis.figures import measured_prospects
from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.blackjack.game.actions import Outcome
from charlie.blackjack.game.rules import Rules
from charlie.core.money import CENTS
from charlie.headless.moments import Z95
from charlie.plugin.specs import Spec

USUAL_BANKROLL_IN_BETS = 1000


@dataclass(frozen=True, slots=True)
class BetResult:
    """`ev` is `net_cents / initial_bets_cents`. A figure that needs more rounds is `None`."""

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
    """The main game at one count. `frequency` is its share of the rounds dealt."""

    count: int
    rounds_dealt: int
    frequency: float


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


@dataclass(frozen=True, slots=True)
class Simulation:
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

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `charlie simulate --json`."""
        plain: dict[str, Any] = _plain(self)
        return plain | {"seats": [{"bot": seat["bot"]} | seat for seat in plain["seats"]]}

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write a page (.html), its plots (.png) or its figures (.csv)."""
        from charlie.blackjack.analysis.report import write_report

        write_report(self, path)


def seat_result(
    label: str,
    tally: SeatTally,
    *,
    min_bet: int = 5,
    max_bet: int | None = None,
    bankroll: int | None = None,
    spread: int | None = None,
    paths: Iterable[Iterable[int]] = (),
    path_step: int = 1,
    counter: Spec | None = None,
) -> SeatResult:
    """Limits and bankroll are in chips. A path is cents won, from 0, each `path_step` rounds.

    `counter` is the seat's bot, if that takes a ramp as an option.
    """
    total, dealt, hands = tally.total, tally.rounds_dealt, tally.outcomes.total()
    bets_vary = total.bets_squared * dealt != total.bets**2
    as_counter = bets_vary or bankroll is not None or spread is not None
    bankroll = USUAL_BANKROLL_IN_BETS * min_bet if bankroll is None else bankroll
    spread = own_spread(tally) if spread is None else spread
    allowed = spread if max_bet is None else min(spread, max_bet / min_bet)
    ramp = best_ramp(
        tally, spread=allowed, bankroll=bankroll, min_bet=min_bet, max_bet=max_bet, counter=counter
    )
    return SeatResult(
        **asdict(_bet_result(total)),
        **asdict(measured_prospects(total, dealt, bankroll)),
        bot=label,
        main=_bet_result(tally.main),
        side_bets={name: _bet_result(side) for name, side in tally.side_bets.items()},
        rounds_dealt=dealt,
        bankroll_cents=round(bankroll * CENTS),
        hands=hands,
        outcomes={outcome.value: tally.outcomes[outcome] / (hands or 1) for outcome in Outcome},
        by_count=_count_results(tally),
        spread=spread,
        best_ramp=ramp if isinstance(ramp, Ramp) else None,
        no_ramp_reason=ramp.reason if isinstance(ramp, NoRamp) else None,
        ramp_rounds_needed=ramp.rounds_needed if isinstance(ramp, NoRamp) else None,
        _allowed_spread=allowed,
        _as_counter=as_counter,
        _paths=tuple(tuple(map(int, path)) for path in paths),
        _path_step=path_step,
    )


def _bet_result(tally: Tally) -> BetResult:
    ev, se = tally.ev, tally.se
    low, high = (None, None) if ev is None or se is None else (ev - Z95 * se, ev + Z95 * se)
    return BetResult(ev, se, tally.sd, tally.net, tally.bets, tally.rounds, low, high)


def _count_results(tally: SeatTally) -> tuple[CountResult, ...]:
    results = []
    for count in sorted(tally.counts.keys() | tally.by_count.keys()):
        played = tally.by_count.get(count, Tally())
        if dealt := max(tally.counts[count], played.rounds):
            figures = asdict(_bet_result(played))
            frequency = dealt / max(tally.rounds_dealt, dealt)
            results.append(
                CountResult(**figures, count=count, rounds_dealt=dealt, frequency=frequency)
            )
    return tuple(results)


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        names = [each.name for each in fields(value) if not each.name.startswith("_")]
        return {name: _plain(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
