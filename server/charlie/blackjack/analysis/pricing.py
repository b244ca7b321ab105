"""Pricing a finished run for a bankroll, with the bets that it played or with others."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from charlie.blackjack.analysis.best_ramp import NoRamp, RampStep, best_ramp, win_and_variance
from charlie.blackjack.analysis.figures import Prospects, prospects
from charlie.blackjack.analysis.money_questions import bankroll_for_risk, goal_chance, trip_risk
from charlie.blackjack.analysis.saved_runs import Run, SavedRun, SavedSeat, read_run
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.strategy.counts import HI_LO, LOWEST_COUNT
from charlie.blackjack.strategy.ramps import Bets, clipped_by_maximum, ramp_option
from charlie.blackjack.strategy.systems import System
from charlie.core.errors import CharlieError, brief
from charlie.core.money import CENTS
from charlie.core.scalars import plain

_MOST = 10**15


@dataclass(frozen=True, slots=True, kw_only=True)
class Price(Prospects):
    """What a way of betting earns and risks, in chips. Without `steps` it is the one played.

    `kelly` is the share of the Kelly bets that these are, for this bankroll.
    """

    bot: str
    luck_free: bool
    steps: tuple[RampStep, ...]
    option: str | None
    bankroll: float
    rounds_per_hour: float
    win_per_hour: float
    win_per_hour_se: float
    sd_per_hour: float
    hours: float | None
    trip_risk: float | None
    goal: float | None
    goal_chance: float | None
    risk: float
    bankroll_for_risk: float | None
    kelly: float | None
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `charlie price --json`."""
        return asdict(self)


def price(
    run: Run,
    *,
    seat: int = 1,
    bankroll: float | None = None,
    spread: float | None = None,
    kelly: float | None = None,
    ramp: Mapping[Any, float] | None = None,
    round_to: int | None = None,
    rounds_per_hour: float = 100,
    hours: float | None = None,
    goal: float | None = None,
    risk: float = 0.05,
) -> Price:
    """Answer the money questions about a seat of a run, without playing it again.

    `run` is a `Simulation`, or the JSON file of one. With `spread` or `kelly` the bets are the best
    ramp for them, and with `ramp` they are its units from each count up.
    """
    saved = read_run(run)
    if plain(seat) not in range(1, len(saved.seats) + 1):
        raise CharlieError(f"the run has seats 1 to {len(saved.seats)}, not {brief(seat)}")
    played = saved.seats[seat - 1]
    bankroll = played.bankroll_cents / CENTS if bankroll is None else bankroll
    amounts = {
        "bankroll": bankroll,
        "rounds_per_hour": rounds_per_hour,
        "hours": hours,
        "goal": goal,
    }
    for name, value in amounts.items():
        _check_range(name, value, 0, _MOST, f"above 0, and under {_MOST:,}")
    _check_range("risk", risk, 0, 1, "between 0 and 1, such as 0.05")
    _check_range("kelly", kelly, 0, 2.01, "above 0 and up to 2, such as 0.5")
    _check_range("spread", spread, 0.999, _MOST, "1 or more")
    if not (played.sd_per_100 and played.by_count):
        raise CharlieError(f"{played.bot} played too few rounds to be priced")

    if (spread, kelly, ramp, round_to) == (None,) * 4:
        steps, notes = dict[int, int](), list[str]()
        found = _as_played(played, bankroll)
    else:
        steps, notes = _other_bets(
            saved, played, bankroll * (kelly or 1), spread, kelly, ramp, round_to
        )
        starts = sorted(steps, reverse=True)
        figures = win_and_variance(
            played.tally(),
            lambda count: steps[next(n for n in starts if n <= count)],
            played.luck_gain,
        )
        if not figures[1]:
            raise CharlieError("these bets sit out every round that the run played")
        found = prospects(*figures, bankroll)

    assert found.win_per_100 is not None and found.sd_per_100
    win, variance = found.win_per_100 / 100, found.sd_per_100**2 / 100
    return Price(
        **asdict(found),
        bot=played.bot,
        luck_free=played.luck_free is not None,
        steps=_as_steps(steps),
        option=ramp_option({s.count: s.chips for s in _as_steps(steps)}, saved.min_bet)
        if steps
        else None,
        bankroll=bankroll,
        rounds_per_hour=rounds_per_hour,
        win_per_hour=win * rounds_per_hour,
        win_per_hour_se=(found.win_per_100_se or 0) / 100 * rounds_per_hour,
        sd_per_hour=math.sqrt(variance * rounds_per_hour),
        hours=hours,
        trip_risk=hours and trip_risk(win, variance, bankroll, hours * rounds_per_hour),
        goal=goal,
        goal_chance=goal and goal_chance(win, variance, bankroll, goal),
        risk=risk,
        bankroll_for_risk=bankroll_for_risk(win, variance, risk),
        kelly=variance / (win * bankroll) if win > 0 else None,
        notes=tuple(notes),
    )


def _as_played(seat: SavedSeat, bankroll: float) -> Prospects:
    measured, variance = seat.luck_free or seat, (seat.sd_per_100 or 0) ** 2 / 100
    if not measured.win_per_100_se:
        raise CharlieError(f"{seat.bot} played too few shoes to be priced")
    rounds = variance / (measured.win_per_100_se / 100) ** 2
    return prospects((measured.win_per_100 or 0) / 100, variance, rounds, bankroll)


def _other_bets(
    run: SavedRun,
    seat: SavedSeat,
    kelly_bankroll: float,
    spread: float | None,
    kelly: float | None,
    ramp: Mapping[Any, float] | None,
    round_to: int | None,
) -> tuple[dict[int, int], list[str]]:
    """The chips on each box from each count up, and what a reader must know of them."""
    notes = ["Side bets are left out."] if seat.side_bets else []
    tally, least, most = seat.tally(), run.min_bet, run.max_bet
    if ramp is None:
        spread = spread or seat.spread
        notes += [f"For the ramp, {each}." for each in clipped_by_maximum(spread, least, most)]
        best = best_ramp(
            tally,
            spread=min(spread, most / least),
            bankroll=round(kelly_bankroll),
            min_bet=least,
            max_bet=most,
            luck_gain=seat.luck_gain,
        )
        if isinstance(best, NoRamp):
            raise CharlieError(best.reason + ("" if seat.luck_free else " Try --luck-free."))
        ramp = {step.count: step.chips / least for step in best.steps}
        ramp[LOWEST_COUNT] = best.steps[0].chips / least
    elif spread or kelly:
        raise CharlieError("a ramp sets every bet, so it cannot go with a spread or kelly")
    elif not isinstance(ramp, Mapping):
        raise CharlieError(f"a ramp maps counts to units, as in {{2=4,4=8}}, not {brief(ramp)}")
    # A ramp by count needs nothing of the system, the rules or the edge.
    bets, table = Bets(ramp=ramp, round_to=round_to), (System(HI_LO), Rules(), 0.0, least, most)
    notes += [f"For the ramp, {each}." for each in bets.warnings(*table)]
    if any(row.rounds_played < row.rounds_dealt * 0.99 for row in seat.by_count):
        notes.append("Rounds that the run sat out are still sat out.")
    return bets.chips(*table), notes


def _as_steps(steps: Mapping[int, int]) -> tuple[RampStep, ...]:
    """The steps, with the lowest named by the last count that it covers."""
    counts = sorted(steps)
    first = counts[1] - 1 if len(counts) > 1 else 0
    return tuple(RampStep(count if n else first, steps[count]) for n, count in enumerate(counts))


def _check_range(name: str, value: object, above: float, under: float, wanted: str) -> None:
    value = plain(value)
    if value is not None and not (type(value) in (int, float) and above < value < under):
        raise CharlieError(f"{name} must be a number {wanted}, not {brief(value)}")
