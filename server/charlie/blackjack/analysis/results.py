"""Turning a simulation's tallies into its results."""

import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from charlie.blackjack.analysis.best_ramp import NoRamp, Ramp, best_ramp, own_spread
from charlie.blackjack.analysis.figures import measured_prospects
from charlie.blackjack.analysis.report import write_report
from charlie.blackjack.analysis.result_types import BetResult, CountResult, SeatResult, TableResult
from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.blackjack.game.actions import Outcome
from charlie.core.money import CENTS
from charlie.headless.moments import Z95
from charlie.plugin.specs import Spec

__all__ = ["USUAL_BANKROLL_IN_BETS", "SeatResult", "Simulation", "seat_result"]

USUAL_BANKROLL_IN_BETS = 1000


@dataclass(frozen=True, slots=True)
class Simulation(TableResult):
    """What `simulate` returns: a headless table's results, with ways to save them."""

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write a page (.html), its plots (.png) or its figures (.csv)."""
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
