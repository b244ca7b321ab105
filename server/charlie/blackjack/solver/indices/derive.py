"""The counts at which plays turn, and what each index gains over the chart.

docs/designing-a-count.md gives the method.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import numpy as np

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.solver.hands import Floats
from charlie.blackjack.solver.indices.counted_shoes import CountedShoes
from charlie.blackjack.solver.indices.decisions import INSURANCE, Cell, deal_chance
from charlie.blackjack.solver.indices.gain_model import (
    SOLVED_SHOES,
    GainModel,
    features,
    fit_gain_model,
)
from charlie.blackjack.strategy.chart import Chart, row_label
from charlie.blackjack.strategy.counts import HIGHEST_COUNT, LOWEST_COUNT, BadPlaybook, Count
from charlie.blackjack.strategy.index_plays import IndexPlay
from charlie.core.errors import brief
from charlie.headless.executors import open_executor

DEFAULT_TOP = 50
_COUNTED_SHOES = 40_000
_COUNTS = HIGHEST_COUNT - LOWEST_COUNT + 1
# An index that gains less than this, in units a round, is within the model's error.
_LEAST_GAIN = 5e-7
# A low running count may only mean a fresh shoe, where an index may cost this share of a bet.
_MOST_LOSS_OFF_THE_TOP = 0.002


@dataclass(frozen=True, slots=True)
class Indices:
    """Index plays, best first, each with its gain over the chart in betting units a round."""

    gains: dict[IndexPlay, float]
    insure_at: int | None
    insurance_gain: float

    def to_dict(self) -> dict[str, Any]:
        """JSON values, in which an index has the keys that it has in a count file."""
        indices = [index_keys(play) | {"gain": gain} for play, gain in self.gains.items()]
        insurance = {"insure_at": self.insure_at, "insurance_gain": self.insurance_gain}
        return insurance | {"indices": indices}


def index_keys(play: IndexPlay) -> dict[str, Any]:
    """An index play as a count file has it."""
    return {
        "hand": row_label(play.kind, play.value),
        "upcard": play.upcard,
        "play": play.action.value,
        "below" if play.below else "from": play.index,
    }


def derive_indices(
    count: Count,
    rules: Rules,
    *,
    seed: int,
    units_at: Callable[[int], float] = lambda count: 1,
    chart: Chart | None = None,
    top: int = DEFAULT_TOP,
    workers: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Indices:
    """The `top` indices of a count over `chart`, by default the best one.

    `units_at` gives the bet at a count. `progress` is told the shoes solved, and of how many.
    """
    check_countable(count, rules)
    if type(seed) is not int or seed < 0:
        raise BadPlaybook(f"a seed is a whole number from 0, not {brief(seed)}")
    if type(top) is not int or top < 1:
        raise BadPlaybook(f"top is a number of indices, from 1, not {brief(top)}")
    with open_executor(workers, gil_free=True) as executor:
        model = fit_gain_model(
            rules,
            chart or solved_game(rules).chart,
            np.random.default_rng([seed, 0]),
            executor,
            lambda solved: progress(solved, SOLVED_SHOES),
        )
    return best_indices(model, count, rules, seed, units_at, top)


def check_countable(count: Count, rules: Rules) -> None:
    """Raise `BadPlaybook` if the count could tell nothing under these rules."""
    if len(set(count.points().values())) == 1:
        raise BadPlaybook("these tags are the same for every card, so they count nothing")
    if not rules.penetration:
        raise BadPlaybook("at penetration 0 every round has a new shoe, so no index can gain")


def best_indices(
    model: GainModel,
    count: Count,
    rules: Rules,
    seed: int,
    units_at: Callable[[int], float],
    top: int,
) -> Indices:
    """The indices that gain most by a fitted model, which may be that of other decks."""
    shoes = CountedShoes(count, rules, units_at, _COUNTED_SHOES, np.random.default_rng([seed, 1]))
    gains: dict[IndexPlay, float] = {}
    insure_at, insurance_gain = None, 0.0
    for cell, tally in _tallies(model, shoes).items():
        index, below, gain = tally.best_index(may_be_below=cell != INSURANCE)
        too_early = tally.loss_off_the_top(index, below) > _MOST_LOSS_OFF_THE_TOP
        if gain < _LEAST_GAIN or (too_early and not count.true_count):
            continue
        if cell == INSURANCE:
            insure_at, insurance_gain = index, gain
        else:
            gains[IndexPlay(*cell, index, below)] = gain
    best = sorted(gains, key=gains.__getitem__, reverse=True)[:top]
    return Indices({play: gains[play] for play in best}, insure_at, insurance_gain)


@dataclass(slots=True)
class _Tally:
    """What a cell's action gains in a round: at each count, and where the chart takes it."""

    by_count: Floats = field(default_factory=lambda: np.zeros(_COUNTS))
    by_chart: float = 0
    # For each hand from a full shoe: its count, its chance, its gain, and the chart's choice.
    first_round: list[tuple[int, float, float, bool]] = field(default_factory=list)

    def best_index(self, may_be_below: bool) -> tuple[int, bool, float]:
        """The index, whether the action is taken below it, and the gain over the chart."""
        under = np.cumsum(self.by_count) - self.by_count
        sides = np.array([self.by_count.sum() - under, under][: 1 + may_be_below])
        below, at = divmod(int(sides.argmax()), _COUNTS)
        return LOWEST_COUNT + at, bool(below), round(float(sides.max()) - self.by_chart, 10)

    def loss_off_the_top(self, index: int, below: bool) -> float:
        """The share of a bet that the index loses when the hand comes in a shoe's first round."""
        loss = sum(
            chance * gain * (by_chart - ((count >= index) != below))
            for count, chance, gain, by_chart in self.first_round
        )
        return loss / sum(chance for _, chance, _, _ in self.first_round)


def _tallies(model: GainModel, shoes: CountedShoes) -> dict[Cell, _Tally]:
    tallies: dict[Cell, _Tally] = defaultdict(_Tally)
    # Single precision halves the time, and is far finer than the fit.
    terms = features(shoes.ranks).astype(np.float32)
    stakes = shoes.bets / len(shoes.bets)
    for upcard, decisions in enumerate(model.decisions):
        rows = iter(model.coefficients[upcard].astype(np.float32) @ terms)
        for ranks, of_hand in groupby(decisions, lambda decision: decision.ranks):
            shown = (*ranks, upcard)
            chance, counts = deal_chance(shoes.ranks, shown), shoes.counts_with(shown)
            weights, bins = chance * stakes, counts - LOWEST_COUNT
            for decision in of_hand:
                gains, tally = next(rows), tallies[decision.cell]
                by_count = decision.orders * np.bincount(bins, weights * gains, _COUNTS)
                tally.by_count += by_count
                tally.by_chart += float(by_count.sum()) * decision.by_chart
                tally.first_round.append(
                    (int(counts[0]), decision.orders * chance[0], gains[0], decision.by_chart)
                )
    return tallies
