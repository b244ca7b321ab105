"""The exact EV of following a chart, and where it loses."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.best_chart import best_chart
from charlie.blackjack.solver.hands import (
    CLASS_EXAMPLES,
    CLASS_OF,
    FIRST_HANDS,
    RANK_LETTERS,
    Ints,
    hand_of,
    node_of,
)
from charlie.blackjack.solver.matchup import COLUMNS, Matchup, matchups
from charlie.blackjack.solver.shoes import without
from charlie.blackjack.solver.splits import Split, split_offers
from charlie.blackjack.solver.values import STAND
from charlie.blackjack.strategy.chart import UPCARDS, CardsKey, Chart, Row, row_label

_HIT_OR_STAND = (Action.HIT, Action.STAND)
NO_COST = 1e-12

# A chart's table, by its attribute's name, and a key of that table.
_RowKey = tuple[str, Any]

_EXAMPLE_HANDS = [(hand_of(ranks), node_of(ranks)) for ranks in CLASS_EXAMPLES]


@dataclass(frozen=True, slots=True)
class Mistake:
    """A cell, and what it alone would take from the best chart's EV."""

    row: str
    upcard: str
    played: str
    best: str
    cost: float


@dataclass(frozen=True, slots=True)
class Score:
    """A chart's EV beside the best chart's, and its mistakes, costliest first."""

    ev: float
    best_ev: float
    mistakes: tuple[Mistake, ...]

    @property
    def regret(self) -> float:
        return self.best_ev - self.ev

    def to_dict(self) -> dict[str, Any]:
        mistakes = [asdict(mistake) for mistake in self.mistakes]
        return {"ev": self.ev, "best_ev": self.best_ev, "regret": self.regret, "mistakes": mistakes}


class Spot(NamedTuple):
    """A decision against some upcard: the cards' node, and the rank that was split, if any."""

    node: int
    split_rank: int | None = None
    may_resplit: bool = False


def chart_value(chart: Chart, rules: Rules, shoe: Sequence[int]) -> float:
    return sum(chance * column_value(chart, m) for chance, m in matchups(rules, shoe))


def score(chart: Chart, rules: Rules, shoe: Sequence[int]) -> Score:
    best_ev = chart_value(best_chart(rules, tuple(shoe)), rules, shoe)
    return Score(chart_value(chart, rules, shoe), best_ev, mistakes_in(chart, rules, shoe))


def mistakes_in(chart: Chart, rules: Rules, shoe: Sequence[int]) -> tuple[Mistake, ...]:
    """The wrong cells, costliest first: those that would each lower the best chart's EV."""
    counts = tuple(shoe)
    best = best_chart(rules, counts)
    by_cards = sorted({*chart.by_cards, *best.by_cards})
    rows: list[_RowKey] = [(t, key) for t in ("hard", "soft", "pairs") for key in getattr(best, t)]
    mistakes = []
    for row in [*rows, *(("by_cards", key) for key in by_cards)]:
        # A total's cell does not play the hands that have a row for their number of cards.
        overrides = tuple(each for each in by_cards if each[:2] == row)
        cells = zip(UPCARDS, _row(chart, row), _row(best, row), strict=True)
        for upcard, played, right in cells:
            rank = RANK_LETTERS.index(upcard)
            if played != right and counts[rank]:
                cost = _cost(rules, counts, rank, row, played, overrides)
                if cost > NO_COST:
                    mistakes.append(Mistake(_label(row), upcard, played, right, cost))
    return tuple(sorted(mistakes, key=lambda mistake: -mistake.cost))


# An evolution grades every generation, and meets the same wrong cells in most of them.
@lru_cache(maxsize=16_384)
def _cost(
    rules: Rules,
    shoe: tuple[int, ...],
    upcard: int,
    row: _RowKey,
    code: str,
    overrides: tuple[CardsKey, ...],
) -> float:
    """What the best chart's EV loses by playing `code` in one cell."""
    best, (table, key) = best_chart(rules, shoe), row
    codes, column = _row(best, row), UPCARDS.index(RANK_LETTERS[upcard])
    kept = {each: _row(best, ("by_cards", each)) for each in overrides}
    tables: dict[str, Any] = {"by_cards": {**best.by_cards, **kept}}
    tables[table] = {**getattr(best, table), key: (*codes[:column], code, *codes[column + 1 :])}
    spoiled = column_value(replace(best, **tables), Matchup(rules, without(shoe, upcard), upcard))
    return shoe[upcard] / sum(shoe) * (_best_column_value(rules, shoe, upcard) - spoiled)


@lru_cache(maxsize=160)
def _best_column_value(rules: Rules, shoe: tuple[int, ...], upcard: int) -> float:
    return column_value(best_chart(rules, shoe), Matchup(rules, without(shoe, upcard), upcard))


def column_value(
    chart: Chart, matchup: Matchup, plays: Mapping[Spot, Action] | None = None
) -> float:
    """The EV against one upcard of following a chart, except where `plays` has another play."""
    upcard, may_hit = Card(RANK_LETTERS[matchup.upcard]), matchup.terms.may_hit
    plays = plays or {}

    def overrule(plan: Ints, split_rank: int | None) -> None:
        for spot, action in plays.items():
            if spot.split_rank == split_rank and not spot.may_resplit:
                plan[spot.node] = COLUMNS.get(action, STAND)

    def choice(ranks: tuple[int, int], offered: tuple[Action, ...]) -> Action:
        return chart.action(hand_of(ranks), upcard, offered or (Action.STAND,))

    drawing = [
        COLUMNS[chart.action(hand, upcard, _HIT_OR_STAND)]
        if len(hand) > 2 and may_hit[node]
        else STAND
        for hand, node in _EXAMPLE_HANDS
    ]
    later_plan: Ints = np.array(drawing, np.int64)[CLASS_OF]
    first = {
        ranks: plays.get(Spot(FIRST_HANDS[ranks])) or choice(ranks, matchup.offers(ranks))
        for ranks in matchup.first_hands()
    }
    plan = later_plan.copy()
    for ranks, action in first.items():
        plan[FIRST_HANDS[ranks]] = COLUMNS.get(action, STAND)
    overrule(plan, None)
    values = matchup.follow((FIRST_HANDS[ranks] for ranks in first), plan)
    played = {}
    for ranks, action in first.items():
        if action is Action.SPLIT:
            rank, plan = ranks[0], later_plan.copy()
            for card in range(10):
                after_split = choice((rank, card), split_offers(matchup, rank, card))
                plan[FIRST_HANDS[min(rank, card), max(rank, card)]] = COLUMNS[after_split]
            overrule(plan, rank)
            new_pair = plays.get(Spot(FIRST_HANDS[ranks], rank, may_resplit=True), Action.SPLIT)
            if new_pair is not Action.SPLIT:
                plan[FIRST_HANDS[ranks]] = COLUMNS[new_pair]
            played[ranks] = Split(matchup, rank, plan, new_pair is Action.SPLIT).gain()
        else:
            played[ranks] = matchup.value(values, FIRST_HANDS[ranks], action)
    return matchup.round_value(played)


def _label(row: _RowKey) -> str:
    table, key = row
    if table == "by_cards":
        return row_label(*key)
    return row_label("pair" if table == "pairs" else table, key)


def _row(chart: Chart, row: _RowKey) -> Row:
    """A row's codes. A row by number of cards that the chart lacks has those of its total."""
    table, key = row
    if table != "by_cards":
        codes: Row = getattr(chart, table)[key]
        return codes
    codes = chart.by_cards.get(key) or _row(chart, key[:2])
    # Past two cards only a code's fallback can be played.
    return codes if key[2] == 2 else tuple(code[-1].upper() for code in codes)
