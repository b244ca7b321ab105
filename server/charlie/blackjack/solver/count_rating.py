"""How well a count's tags serve for betting, for playing and for insurance."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import DECK, full_shoe
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.solver.hands import TEN, Floats, node_of
from charlie.blackjack.solver.indices.decisions import (
    INSURANCE,
    Cell,
    Decision,
    deal_chance,
    decisions_against,
)
from charlie.blackjack.solver.matchup import Matchup
from charlie.blackjack.solver.removal import removal_effects
from charlie.blackjack.solver.shoes import without
from charlie.blackjack.strategy.counts import BadPlaybook, Count

_ONE_DECK = full_shoe(1)
_RANK_OF_CARD = [card.value - 1 for card in DECK]
# Playing efficiency is Griffin's: these plays on hard totals, with so many cards of a deck left.
_RATED_TOTALS = {Action.STAND: range(12, 17), Action.DOUBLE: range(10, 12)}
_CARDS_LEFT = 20
_NORMAL = NormalDist()


@dataclass(frozen=True, slots=True)
class Rating:
    """Betting correlation, playing efficiency and insurance correlation."""

    bc: float
    pe: float
    ic: float


@dataclass(frozen=True, slots=True)
class _Choice:
    """How often a choice comes, its gain with a whole deck unseen, and each rank's effect."""

    chance: float
    gain: float
    effects: Floats


def rate_count(count: Count, rules: Rules) -> Rating:
    """Rate the tags. A side count of aces bears on the betting correlation alone."""
    for_plays, for_bets = (
        np.array([count.points(betting=betting)[card] for card in DECK], np.float64)
        for betting in (False, True)
    )
    if not for_plays.std():
        raise BadPlaybook("these tags are the same for every card, so they count nothing")
    on_the_edge, choices = _effects(rules)
    by_count = perfect = 0.0
    for choice in choices:
        # The deviation of the gain over all the ways to leave so many cards.
        spread = choice.effects[_RANK_OF_CARD].std() * math.sqrt(51 * (52 / _CARDS_LEFT - 1))
        tracked = spread * abs(_correlation(for_plays, choice.effects))
        by_count += choice.chance * _gain_from_varying(choice.gain, tracked)
        perfect += choice.chance * _gain_from_varying(choice.gain, spread)
    return Rating(
        bc=_correlation(for_bets, on_the_edge),
        pe=float(by_count / perfect),
        ic=_correlation(for_plays, -1.0 * (np.arange(10) == TEN)),
    )


def _correlation(tags: Floats, effects: Floats) -> float:
    """The correlation over the 52 cards of their tags with their ranks' effects."""
    return float(np.corrcoef(tags, effects[_RANK_OF_CARD])[0, 1]) if tags.std() else 0.0


def _gain_from_varying(mean: float, deviation: float) -> float:
    """What following the sign of a normal gain adds to always following that of its mean."""
    if not deviation:
        return 0.0
    z = abs(mean) / deviation
    return deviation * (_NORMAL.pdf(z) - z * _NORMAL.cdf(-z))


@lru_cache(maxsize=16)
def _effects(rules: Rules) -> tuple[Floats, list[_Choice]]:
    """The effects of removal on the edge, and on each rated choice."""
    chart, deck, choices = solved_game(rules).chart, np.array(_ONE_DECK), []
    for upcard in range(10):
        cells: dict[Cell, list[Decision]] = defaultdict(list)
        for decision in decisions_against(rules, chart, upcard):
            cells[decision.cell].append(decision)
        for cell, hands in cells.items():
            rated = cell.kind == "hard" and cell.value in _RATED_TOTALS.get(cell.action, ())
            if rated or cell == INSURANCE:
                chance = sum(h.orders * float(deal_chance(deck, (*h.ranks, upcard))) for h in hands)
                # With the unseen cards given, any hand of a total has the same values.
                gain = _gain(rules, hands[0], upcard, _ONE_DECK)
                less = [_gain(rules, hands[0], upcard, without(_ONE_DECK, r)) for r in range(10)]
                choices.append(_Choice(chance, gain, np.array(less) - gain))
    return np.array(list(removal_effects(rules).values())), choices


def _gain(rules: Rules, decision: Decision, upcard: int, unseen: tuple[int, ...]) -> float:
    if decision.cell == INSURANCE:
        return 1.5 * unseen[TEN] / sum(unseen) - 0.5
    shoe = [cards + decision.ranks.count(rank) for rank, cards in enumerate(unseen)]
    matchup, node = Matchup(rules, shoe, upcard), node_of(decision.ranks)
    values = matchup.solve([node]).values
    taken = matchup.value(values, node, decision.cell.action)
    return taken - matchup.value(values, node, decision.otherwise)
