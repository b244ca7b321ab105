"""What each choice gains in any shoe, as a polynomial fitted to exactly solved shoes.

The model knows nothing of tags, so one serves every count.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.rule_tables import DEALER_BLACKJACK
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.hands import FIRST_HANDS, GRAPH, TEN, Floats, Ints, node_of
from charlie.blackjack.solver.indices.decisions import (
    INSURANCE,
    Decision,
    deal_chance,
    decisions_against,
)
from charlie.blackjack.solver.matchup import Matchup
from charlie.blackjack.solver.optimal import action_values
from charlie.blackjack.solver.shoes import ShoeTooSmall, without
from charlie.blackjack.strategy.chart import Chart
from charlie.headless.executors import Executor

SOLVED_SHOES = 400
# A smaller shoe could often run out within the round, so it has no exact values.
_FEWEST_CARDS = 20
_SHARES = np.array(full_shoe(1))[:, None] / 52
# A slight penalty keeps the fit tame where few shoes can deal a hand.
_RIDGE = 1e-7


@dataclass(frozen=True, slots=True)
class GainModel:
    """By upcard: the decisions, and for each a row of coefficients of `features`."""

    decisions: list[list[Decision]]
    coefficients: list[Floats]


def fit_gain_model(
    rules: Rules,
    chart: Chart,
    random: np.random.Generator,
    executor: Executor,
    progress: Callable[[int], None] = lambda solved: None,
    solved_shoes: int = SOLVED_SHOES,
) -> GainModel:
    """Solve sampled shoes and fit the gains. `progress` is told how many are solved."""
    shoes = sample_shoes(full_shoe(rules.decks), rules, solved_shoes, random)
    decisions = [decisions_against(rules, chart, upcard) for upcard in range(10)]
    solved = []
    for gains in executor.map(partial(_shoe_gains, rules, decisions), shoes.T.tolist()):
        solved.append(gains)
        progress(len(solved))
    terms, coefficients = features(shoes), []
    for upcard, against in enumerate(decisions):
        by_decision = np.array([gains[upcard] for gains in solved]).T
        rows = [
            _fitted(terms, gains, deal_chance(shoes, (*decision.ranks, upcard)))
            for decision, gains in zip(against, by_decision, strict=True)
        ]
        coefficients.append(np.array(rows))
    return GainModel(decisions, coefficients)


def sample_shoes(
    full: Sequence[int], rules: Rules, samples: int, random: np.random.Generator
) -> Ints:
    """What is left of `full`, a row for each kind of card, at even depths down to the cut card."""
    later = sum(full)
    deepest = min(rules.cut_card, later - _FEWEST_CARDS + 1)
    wanted = later - np.arange(samples) * deepest // samples
    rows = []
    for copies in full:
        later -= copies
        rows.append(random.hypergeometric(copies, later, wanted))
        wanted = wanted - rows[-1]
    return np.array(rows, np.int64)


def features(shoes: Ints) -> Floats:
    """A row for each term: the ranks' excess shares, their products, and terms in 1 / cards."""
    cards = shoes.sum(axis=0)
    # The tens' share follows from the others.
    excess = 13 * (shoes / cards - _SHARES)[:TEN]
    linear = np.vstack([np.ones(len(cards)), excess])
    first, second = np.triu_indices(TEN)
    return np.vstack([linear, excess[first] * excess[second], linear * (_FEWEST_CARDS / cards)])


def _fitted(terms: Floats, gains: Floats, chances: Floats) -> Floats:
    """Least squares, in which a shoe weighs as much as its chance of dealing the hand."""
    weights = np.where(np.isnan(gains), 0, chances)
    weighted = terms * (weights / (weights.sum() or 1))
    normal = weighted @ terms.T + _RIDGE * np.eye(len(terms))
    return np.linalg.solve(normal, weighted @ np.nan_to_num(gains)).astype(np.float64)


def _shoe_gains(rules: Rules, decisions: list[list[Decision]], shoe: list[int]) -> list[Floats]:
    """Each decision's exact gain, by upcard. It is NaN where the shoe cannot deal or finish it."""
    by_upcard = [np.full(len(against), np.nan) for against in decisions]
    for upcard, gains in enumerate(by_upcard):
        if shoe[upcard]:
            with suppress(ShoeTooSmall):
                _fill_gains(gains, Matchup(rules, without(shoe, upcard), upcard), decisions[upcard])
    return by_upcard


def _fill_gains(gains: Floats, matchup: Matchup, decisions: list[Decision]) -> None:
    solved = matchup.solve(FIRST_HANDS[ranks] for ranks in matchup.first_hands())
    dealable = np.all(GRAPH.held <= matchup.shoe, axis=1)
    for at, decision in enumerate(decisions):
        if not dealable[node_of(decision.ranks)]:
            continue
        if decision.cell == INSURANCE:
            tens = (matchup.shoe[TEN] - decision.ranks.count(TEN)) / (matchup.cards - 2)
            pays = matchup.tables.insurance_pays
            gains[at] = pays[0] + tens * (pays[DEALER_BLACKJACK] - pays[0])
            continue
        compared: tuple[Action, Action] = (decision.cell.action, decision.otherwise)
        with suppress(ShoeTooSmall):
            taken, passed = action_values(matchup, solved, decision.ranks, compared).values()
            gains[at] = taken - passed
