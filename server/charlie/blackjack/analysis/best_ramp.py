"""The bet ramp with the highest SCORE for a spread, sized for a bankroll."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from charlie.blackjack.analysis.figures import Prospects, prospects
from charlie.blackjack.analysis.tally import SeatTally
from charlie.blackjack.strategy.ramps import BET_OPTIONS, ramp_option
from charlie.headless.moments import Z95
from charlie.plugin.specs import Spec

USUAL_SPREAD = 12
FEWEST_ROUNDS = 10_000
# A count's own mean square weighs as much as that of all counts once it has this many rounds.
_ROUNDS_TO_TRUST = 100


@dataclass(frozen=True, slots=True)
class RampStep:
    """Bet `chips` from `count` up. The first step also covers lower counts, and 0 sits out."""

    count: int
    chips: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Ramp(Prospects):
    """Bets by count, and what they are estimated to earn and risk.

    `option` is the ramp as a counting bot's option, and `bot` the seat's spec with that option.
    """

    steps: tuple[RampStep, ...]
    option: str
    bot: str | None


class NoRamp(NamedTuple):
    """Why there is no ramp, and the rounds to deal for one if more rounds could help."""

    reason: str
    rounds_needed: int | None = None


class _Odds(NamedTuple):
    """A count's share of the rounds dealt, and the mean and mean square of a unit bet on it."""

    at: int
    share: float
    edge: float
    square: float


def boxes_at(tally: SeatTally, count: int) -> float:
    """The mean number of boxes in the rounds played at a count."""
    extra = tally.extra_boxes[count]
    return 1 + extra / tally.by_count[count].rounds if extra else 1


def win_and_variance(
    tally: SeatTally, chips_at: Callable[[int], int], luck_gain: float | None
) -> tuple[float, float, float]:
    """A round's mean and variance in chips under other bets, and the rounds that they rest on."""
    odds = _odds(tally, luck_gain is not None)
    win, square = _moments(odds, [chips_at(each.at) for each in odds])
    return win, max(square - win**2, 0), _rounds_worth(tally, luck_gain)


def _rounds_worth(tally: SeatTally, luck_gain: float | None) -> float:
    # The gain is that of the bets played, and a wide spread has a third of a flat bettor's.
    return tally.rounds_dealt * max((luck_gain or 1) / 3, 1)


def own_spread(tally: SeatTally) -> int:
    """The seat's largest bet by count over its smallest, or the usual one for a flat bettor."""
    bets = [p.bets / p.rounds / boxes_at(tally, n) for n, p in tally.by_count.items() if p.bets]
    spread = round(max(bets) / min(bets)) if bets else 1
    return spread if spread > 1 else USUAL_SPREAD


def best_ramp(
    tally: SeatTally,
    *,
    spread: float,
    bankroll: int,
    min_bet: int,
    max_bet: int | None = None,
    counter: Spec | None = None,
    luck_gain: float | None = None,
) -> Ramp | NoRamp:
    """The ramp, or else why there is none. Rounds that the seat sat out stay sat out.

    `spread` must fit the limits. `counter` is the seat's bot, if that takes a ramp as an option.
    With the run's `luck_gain`, each count's edge is taken without its luck.
    """
    played = {count: part for count, part in sorted(tally.by_count.items()) if part.bets}
    if sum(part.rounds for part in played.values()) < FEWEST_ROUNDS:
        return NoRamp(
            f"Finding a ramp takes at least {FEWEST_ROUNDS:,} rounds played, and usually millions."
        )
    none_wins = NoRamp(f"No ramp with a spread of 1 to {spread:g} wins over these rounds.")
    if not any(part.net_squared for part in played.values()):
        return none_wins
    dealt, worth = tally.rounds_dealt, _rounds_worth(tally, luck_gain)
    odds = _odds(tally, luck_gain is not None)
    kelly = _never_falling(odds)
    if units_in_bank := _best_scale(odds, kelly, spread):
        units = _clamped(kelly, units_in_bank, spread)
        lowest = round(bankroll / units_in_bank * units[0])
        if max_bet is not None:
            lowest = min(lowest, int(max_bet * units[0] / units[-1]))
        bets = [round(max(lowest, min_bet) * each / units[0]) for each in units]
    else:
        bets = [round(min_bet * spread) if fraction > 0 else min_bet for fraction in kelly]
    win, square = _moments(odds, bets)
    se = math.sqrt(square / worth)
    # The fit chooses among the counts, and the luckiest of n is about sqrt(2 ln n) errors up.
    errors_needed = Z95 + math.sqrt(2 * math.log(len(odds)))
    if win <= 0 and (spread == 1 or win < -Z95 * se):
        return none_wins
    if win < errors_needed * se:
        return _only_noise(win / se, errors_needed, dealt)

    steps = [RampStep(o.at, chips) for o, chips in zip(odds, bets, strict=True)]
    if any(count < odds[0].at for count in +tally.counts):
        steps.insert(0, RampStep(odds[0].at - 1, 0))
    changes = _changes(steps)
    # Each further bet that is fitted to these rounds overstates the win by about se² / win.
    overstated_by = (len(set(bets)) - 1) * se**2 / win
    found = prospects(win, max(square - win**2, 0), worth, bankroll, overstated_by)
    option = ramp_option({step.count: step.chips for step in changes}, min_bet)
    bot = _with_ramp(counter, option) if counter else None
    return Ramp(**asdict(found), steps=changes, option=option, bot=bot)


def _only_noise(errors: float, errors_needed: float, dealt: int) -> NoRamp:
    """`errors` is the fitted win in standard errors, which grows with the root of the rounds.

    The estimate allows for luck both ways: one error too many now, and two too few next time.
    """
    rounds = dealt * ((errors_needed + 2) / max(errors - 1, 1)) ** 2
    rounds_needed = int(float(f"{rounds:.2g}"))
    return NoRamp(
        f"No ramp is given, because one fitted to {dealt:,} rounds would be mostly noise. It "
        f"needs about {rounds_needed:,} rounds, or more if the edge is smaller than it looks.",
        rounds_needed,
    )


def _with_ramp(counter: Spec, option: str) -> str:
    """The counter's spec, with `option` in place of its own way to size bets."""
    dropped = set(BET_OPTIONS) - {"sit_out_below", "round_to"}
    kept = {key: value for key, value in counter.options.items() if key not in dropped}
    return f"{replace(counter, options=kept, text='')}{',' if kept else ':'}{option}"


def _odds(tally: SeatTally, luck_free: bool) -> list[_Odds]:
    """The odds of a unit on each box. A rare count borrows the mean square of all counts."""
    played = {count: part for count, part in sorted(tally.by_count.items()) if part.bets}
    luck = tally.luck_free.luck_by_count if luck_free else {}
    squares = {count: part.net_squared / part.bets_squared for count, part in played.items()}
    rounds = sum(part.rounds for part in played.values())
    usual = math.fsum(part.rounds * squares[count] for count, part in played.items()) / rounds
    odds = []
    for count, part in played.items():
        trust = part.rounds / (part.rounds + _ROUNDS_TO_TRUST)
        square = usual + trust * (squares[count] - usual)
        edge, boxes = (part.net - luck.get(count, 0)) / part.bets, boxes_at(tally, count)
        odds.append(_Odds(count, part.rounds / tally.rounds_dealt, edge * boxes, square * boxes**2))
    return odds


def _never_falling(odds: Sequence[_Odds]) -> list[float]:
    """Each count's Kelly fraction, with neighbours pooled wherever it would fall."""
    pools: list[tuple[float, float, int]] = []
    for o in odds:
        win, square, size = o.share * o.edge, o.share * o.square, 1
        while pools and pools[-1][0] / pools[-1][1] > win / square:
            lower = pools.pop()
            win, square, size = win + lower[0], square + lower[1], size + lower[2]
        pools.append((win, square, size))
    return [win / square for win, square, size in pools for _ in range(size)]


def _best_scale(odds: Sequence[_Odds], kelly: Sequence[float], spread: float) -> float | None:
    """The bankroll, in smallest bets, for which clamped Kelly bets have the highest SCORE.

    The best bets for a bankroll and the best bankroll for those bets are taken in turn. Each turn
    raises the SCORE, starting from the ramp that wins most.
    """
    bets = [spread if fraction > 0 else 1 for fraction in kelly]
    scale = math.inf
    for _ in range(1000):
        win, square = _moments(odds, bets)
        if win <= 0:
            return None
        if math.isclose(scale, scale := square / win):
            break
        bets = _clamped(kelly, scale, spread)
    return scale


def _clamped(kelly: Sequence[float], scale: float, spread: float) -> list[float]:
    return [min(max(scale * fraction, 1), spread) for fraction in kelly]


def _moments(odds: Sequence[_Odds], bets: Sequence[float]) -> tuple[float, float]:
    pairs = list(zip(odds, bets, strict=True))
    return (
        math.fsum(o.share * o.edge * bet for o, bet in pairs),
        math.fsum(o.share * o.square * bet**2 for o, bet in pairs),
    )


def _changes(steps: Sequence[RampStep]) -> tuple[RampStep, ...]:
    """Only the steps at which the bet changes, after the last count with the lowest bet."""
    rises = [step for lower, step in pairwise(steps) if step.chips != lower.chips]
    if not rises:
        return (RampStep(0, steps[0].chips),)
    return (RampStep(rises[0].count - 1, steps[0].chips), *rises)
