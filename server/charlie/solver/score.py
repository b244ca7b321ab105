"""The exact EV of following a chart, and where it loses."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from charlie.game.actions import Action
from charlie.game.cards import Card
from charlie.game.rules import Rules
from charlie.solver.best_chart import best_chart
from charlie.solver.hands import FIRST_HANDS, GRAPH, RANK_LETTERS, Ints, hand_of, offers, ranks_of
from charlie.solver.matchup import COLUMNS, Matchup, matchups
from charlie.solver.splits import Split, split_offers
from charlie.solver.values import STAND
from charlie.strategy.chart import UPCARDS, Chart

_HIT_OR_STAND = (Action.HIT, Action.STAND)
_NO_COST = 1e-12

# Past two cards a chart sees only a hand's softness, total and size, so one node stands for each.
_, _EXAMPLES, _CLASS_OF = np.unique(
    (GRAPH.soft * 32 + GRAPH.total) * 32 + GRAPH.size, return_index=True, return_inverse=True
)
_EXAMPLE_HANDS = [hand_of(ranks_of(node)) for node in _EXAMPLES]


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


def chart_value(chart: Chart, rules: Rules, shoe: Sequence[int]) -> float:
    return sum(chance * _column_value(chart, m) for chance, m in matchups(rules, shoe))


def score(chart: Chart, rules: Rules, shoe: Sequence[int]) -> Score:
    best = best_chart(rules, tuple(shoe))
    mistakes, best_ev = [], 0.0
    for chance, matchup in matchups(rules, shoe):
        upcard = RANK_LETTERS[matchup.upcard]
        best_value = _column_value(best, matchup)
        best_ev += chance * best_value
        for row, played, right, spoiled in _one_wrong_cell_each(chart, best, UPCARDS.index(upcard)):
            cost = chance * (best_value - _column_value(spoiled, matchup))
            if cost > _NO_COST:
                mistakes.append(Mistake(row, upcard, played, right, cost))
    mistakes.sort(key=lambda mistake: -mistake.cost)
    return Score(chart_value(chart, rules, shoe), best_ev, tuple(mistakes))


def _column_value(chart: Chart, matchup: Matchup) -> float:
    rules, upcard = matchup.rules, Card(RANK_LETTERS[matchup.upcard])

    def choice(ranks: tuple[int, int], offered: tuple[Action, ...]) -> Action:
        return chart.action(hand_of(ranks), upcard, offered or (Action.STAND,))

    drawing = [
        COLUMNS[chart.action(hand, upcard, _HIT_OR_STAND)]
        if len(hand) > 2 and (hand.total < 21 or (hand.soft and rules.charlie_cards))
        else STAND
        for hand in _EXAMPLE_HANDS
    ]
    later_plan: Ints = np.array(drawing, np.int64)[_CLASS_OF]
    first = {ranks: choice(ranks, offers(rules, ranks)) for ranks in matchup.first_hands()}
    plan = later_plan.copy()
    for ranks, action in first.items():
        plan[FIRST_HANDS[ranks]] = COLUMNS.get(action, STAND)
    values = matchup.follow((FIRST_HANDS[ranks] for ranks in first), plan)
    played = {}
    for ranks, action in first.items():
        if action is Action.SPLIT:
            rank, plan = ranks[0], later_plan.copy()
            for card in range(10):
                after_split = choice((rank, card), split_offers(matchup, rank, card))
                plan[FIRST_HANDS[min(rank, card), max(rank, card)]] = COLUMNS[after_split]
            played[ranks] = Split(matchup, rank, plan).gain()
        else:
            played[ranks] = matchup.value(values, FIRST_HANDS[ranks], action)
    return matchup.round_value(played)


def _one_wrong_cell_each(
    chart: Chart, best: Chart, column: int
) -> Iterator[tuple[str, str, str, Chart]]:
    """For each cell of a column that differs: its row, both codes, and `best` with it changed."""
    mine, right = _rows(chart, best), _rows(best, chart)
    for (table, key), row in right.items():
        code = mine[table, key][column]
        if code != row[column]:
            rows = {**getattr(best, table), key: (*row[:column], code, *row[column + 1 :])}
            if table == "by_cards":
                label = "{} {} ({} cards)".format(*key)
            else:
                label = f"pair {RANK_LETTERS[key - 1]}" if table == "pairs" else f"{table} {key}"
            yield label, code, row[column], replace(best, **{table: rows})


def _rows(chart: Chart, other: Chart) -> dict[tuple[str, Any], tuple[str, ...]]:
    """The chart's rows, with a row by number of cards wherever either chart has one."""
    rows: dict[tuple[str, Any], tuple[str, ...]] = {
        (table, key): row
        for table in ("hard", "soft", "pairs")
        for key, row in getattr(chart, table).items()
    }
    for key in (*chart.by_cards, *other.by_cards):
        row = chart.by_cards.get(key) or rows[key[:2]]
        # Past two cards only a code's fallback can be played.
        rows["by_cards", key] = row if key[2] == 2 else tuple(code[-1].upper() for code in row)
    return rows
