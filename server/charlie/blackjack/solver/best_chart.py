"""The best total-dependent chart: each cell is the best play over the hands that make its row."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb
from typing import Literal

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rule_tables import CHARLIE
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.hands import (
    ACE,
    FIRST_HANDS,
    GRAPH,
    NATURAL,
    RANK_LETTERS,
    TEN,
    Floats,
)
from charlie.blackjack.solver.matchup import Matchup, matchups
from charlie.blackjack.solver.optimal import first_hand_values
from charlie.blackjack.solver.splits import split_offers
from charlie.blackjack.solver.values import HIT, STAND
from charlie.blackjack.strategy.chart import UPCARDS, CardsKey, Chart

_Kind = Literal["hard", "soft"]
_RowKey = tuple[str, int] | CardsKey


@lru_cache(maxsize=64)
def best_chart(rules: Rules, shoe: tuple[int, ...]) -> Chart:
    """The best chart for these rules and this shoe."""
    upcards = [matchup for _, matchup in matchups(rules, shoe)]
    columns = {RANK_LETTERS[matchup.upcard]: _best_column(matchup) for matchup in upcards}

    def row(key: _RowKey, otherwise: Sequence[str]) -> list[str]:
        return [
            columns.get(up, {}).get(key, code) for up, code in zip(UPCARDS, otherwise, strict=True)
        ]

    # A hand that this shoe cannot deal is played like the dealer's, or by its total.
    hard = {t: row(("hard", t), "SH"[t < 17] * 10) for t in range(4, 22)}
    soft = {t: row(("soft", t), "SH"[t < 18] * 10) for t in range(12, 22)}
    pairs = {v: row(("pair", v), hard[2 * v] if v > 1 else soft[12]) for v in range(1, 11)}
    totals = {"hard": hard, "soft": soft}
    by_cards = {key: row(key, totals[key[0]][key[1]]) for key in _rows_by_cards(upcards[0])}
    return Chart.of(hard, soft, pairs, by_cards)


def _best_column(matchup: Matchup) -> dict[_RowKey, str]:
    solved, by_hand = first_hand_values(matchup)
    if (ACE, TEN) in by_hand and Action.SPLIT in matchup.offers((TEN, TEN)):
        # Only a split makes a two-card 21 that has a choice.
        offered = matchup.offers((TEN, ACE), hands=2)
        by_hand[ACE, TEN] = {a: matchup.value(solved.values, NATURAL, a) for a in offered}
    sums: dict[_RowKey, dict[Action, float]] = defaultdict(lambda: defaultdict(float))
    for ranks, chance in matchup.first_hands().items():
        node = FIRST_HANDS[ranks]
        key: _RowKey = (_kind(node), int(GRAPH.total[node]))
        keys = [key]
        if Action.SPLIT in by_hand[ranks]:
            # Aces fall back on the row of soft 12 with a double on offer only if they may be hit.
            hit_aces = ranks[0] == ACE and Action.HIT in split_offers(matchup, ACE, ACE)
            keys = [("pair", ranks[0] + 1), *([key] if hit_aces else [])]
        for key in keys:
            for action, value in by_hand[ranks].items():
                if key[0] == "pair" or action is not Action.SPLIT:
                    sums[key][action] += chance * value
    column = {key: _code(values) for key, values in sums.items()}
    if rows := _rows_by_cards(matchup):
        gain = _deal_weights(matchup) * (solved.values[:, HIT] - solved.values[:, STAND])
        for kind, total, cards in rows:
            row = (GRAPH.soft == (kind == "soft")) & (GRAPH.total == total) & (GRAPH.size == cards)
            if gain[row].any():
                column[kind, total, cards] = "H" if gain[row].sum() > 0 else "S"
    return column


def _code(values: Mapping[Action, float]) -> str:
    def best_of(*actions: Action) -> Action:
        return max((action for action in actions if action in values), key=values.__getitem__)

    letters = {Action.STAND: "S", Action.HIT: "H", Action.SPLIT: "P"}
    best = best_of(*letters, Action.DOUBLE, Action.SURRENDER)
    if best is Action.DOUBLE:
        return "D" + letters[best_of(Action.STAND, Action.HIT)].lower()
    if best is Action.SURRENDER:
        return "R" + letters[best_of(*letters)].lower()
    return letters[best]


def _rows_by_cards(matchup: Matchup) -> list[CardsKey]:
    """Every total that a hand of three or more cards has a choice on, short of a Charlie."""
    if CHARLIE not in matchup.terms.ending:
        return []
    nodes = np.flatnonzero((GRAPH.size >= 3) & (matchup.terms.may_hit > 0)).tolist()
    rows = {(_kind(node), int(GRAPH.total[node]), int(GRAPH.size[node])) for node in nodes}
    # No card can bust a hard 11, so those rows would only say "hit".
    return sorted(row for row in rows if row[0] == "soft" or row[1] >= 12)


def _kind(node: int) -> _Kind:
    return "soft" if GRAPH.soft[node] else "hard"


def _deal_weights(matchup: Matchup) -> Floats:
    """In how many ways each node's cards can be taken from the shoe."""
    ways = np.array([[float(comb(count, k)) for k in range(22)] for count in matchup.shoe])
    weights: Floats = ways[np.arange(10), GRAPH.held].prod(axis=1)
    return weights
