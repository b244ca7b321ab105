"""Turning a simulation's tallies into its results."""

import os
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from charlie.blackjack.analysis.best_ramp import NoRamp, Ramp, best_ramp, boxes_at, own_spread
from charlie.blackjack.analysis.figures import Prospects, measured_prospects, prospects, variance_of
from charlie.blackjack.analysis.report import framed, report_html, write_report
from charlie.blackjack.analysis.result_types import (
    BetResult,
    CountingSystem,
    CountResult,
    LuckFreeResult,
    SeatResult,
    TableResult,
)
from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.blackjack.game.actions import Outcome
from charlie.core.errors import CharlieError, unknown
from charlie.core.money import CENTS
from charlie.headless.moments import Z95
from charlie.plugin.specs import Spec

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["USUAL_BANKROLL_IN_BETS", "SeatResult", "Simulation", "seat_result"]

USUAL_BANKROLL_IN_BETS = 1000


@dataclass(frozen=True, slots=True)
class Simulation(TableResult):
    """What `simulate` returns: a headless table's results, with ways to save them."""

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write a page (.html), its plots (.png), or its figures (.csv or .json)."""
        write_report(self, path)

    def to_pandas(self, by: Literal["seat", "count"] = "seat") -> "DataFrame":
        """A row for each seat, or for each count of each seat."""
        from pandas import json_normalize

        if by not in ("seat", "count"):
            raise CharlieError(unknown("kind of row", by, ("seat", "count")))
        seats = [{"seat": n} | seat for n, seat in enumerate(self.to_dict()["seats"], 1)]
        if by == "count":
            return json_normalize(seats, "by_count", ["seat", "bot"])
        return json_normalize([seat | {"by_count": None} for seat in seats]).drop(
            columns="by_count"
        )

    def _repr_html_(self) -> str:
        return framed(report_html(self))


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
    system: CountingSystem | None = None,
) -> SeatResult:
    """Work out a seat's figures from its tally.

    Limits and bankroll are in chips. A path is cents won, from 0, each `path_step` rounds.
    `counter` is the seat's bot, if that takes a ramp as an option.
    """
    total, dealt, hands = tally.total, tally.rounds_dealt, tally.outcomes.total()
    bets_vary = total.bets_squared * dealt != total.bets**2
    as_counter = bets_vary or bankroll is not None or spread is not None
    bankroll = USUAL_BANKROLL_IN_BETS * min_bet if bankroll is None else bankroll
    spread = own_spread(tally) if spread is None else spread
    allowed = spread if max_bet is None else min(spread, max_bet / min_bet)
    fit = partial(
        best_ramp,
        spread=allowed,
        bankroll=bankroll,
        min_bet=min_bet,
        max_bet=max_bet,
        counter=counter,
    )
    ramp = fit(tally)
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
        luck_free=_luck_free_result(tally, fit),
        system=system,
    )


def _luck_free_result(tally: SeatTally, fit: Callable[..., Ramp | NoRamp]) -> LuckFreeResult | None:
    by_bets, by_rounds = tally.luck_free.by_bets, tally.luck_free.by_rounds
    if (ev := by_bets.ev) is None:
        return None
    se, real_se = by_bets.se, tally.total.se
    win, variance = (by_rounds.ev or 0) / CENTS, variance_of(tally.total, tally.rounds_dealt)
    found = Prospects(100 * win)
    if variance and by_rounds.se:
        found = prospects(win, variance, variance / (by_rounds.se / CENTS) ** 2, bankroll=1)
    gain = (real_se / se) ** 2 if se and real_se else None
    ramp = fit(tally, luck_gain=gain or 1)
    return LuckFreeResult(
        *(ev, se, *_interval(ev, se), 100 * win, found.win_per_100_se),
        *(found.score, found.score_low, found.score_high),
        shoes=by_bets.rounds,
        gain=gain,
        best_ramp=ramp if isinstance(ramp, Ramp) else None,
        no_ramp_reason=ramp.reason if isinstance(ramp, NoRamp) else None,
    )


def _interval(ev: float | None, se: float | None) -> tuple[float | None, float | None]:
    return (None, None) if ev is None or se is None else (ev - Z95 * se, ev + Z95 * se)


def _bet_result(tally: Tally) -> BetResult:
    ev, se = tally.ev, tally.se
    return BetResult(ev, se, tally.sd, tally.net, tally.bets, tally.rounds, *_interval(ev, se))


def _count_results(tally: SeatTally) -> tuple[CountResult, ...]:
    results = []
    for count in sorted(tally.counts.keys() | tally.by_count.keys()):
        played = tally.by_count.get(count, Tally())
        if dealt := max(tally.counts[count], played.rounds):
            figures = asdict(_bet_result(played))
            frequency = dealt / max(tally.rounds_dealt, dealt)
            figures["boxes"] = boxes_at(tally, count)
            if tally.luck_free.by_bets.rounds:
                figures["luck_cents"] = tally.luck_free.luck_by_count.get(count, 0.0)
            results.append(
                CountResult(**figures, count=count, rounds_dealt=dealt, frequency=frequency)
            )
    return tuple(results)
