"""The running counts at which Knock-Out's plays turn, derived with the solver.

`python -m charlie.blackjack.solver.ko_indices` rewrites the shipped file.
docs/counting.md gives the method.
"""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial, reduce
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.solver.hands import ACE, RANK_LETTERS, TEN, hand_of
from charlie.blackjack.solver.optimal import hand_solution, matchup_for
from charlie.blackjack.solver.shoes import without
from charlie.blackjack.strategy.chart import CODES, UPCARDS
from charlie.blackjack.strategy.systems import KO_INDICES, knock_out_count, knock_out_key

# The hard totals and upcards for which each play is weighed against hitting.
CANDIDATES = {
    Action.STAND: {16: "9T", 15: "T", 13: "23", 12: "23456"},
    Action.DOUBLE: {11: "A", 10: "TA", 9: "27", 8: "56"},
}
_CARDS_IN_A_ROUND = 5
# A play is left to the chart unless its index gains this share of a bet whenever the hand comes.
_LEAST_GAIN = 0.0002
# A low running count may only mean a fresh shoe, where an index may cost at most this share.
_MOST_LOSS_OFF_THE_TOP = 0.002

Gain = Callable[[Sequence[int]], float]


def derive(rules: Rules) -> dict[str, Any]:
    """The count from which to insure, and the plays as [total, upcard, action, index]."""
    plays = [
        [total, upcard, action.value, index]
        for action, hands in CANDIDATES.items()
        for total, upcards in hands.items()
        for upcard in upcards
        if (index := play_index(rules, total, upcard, action)) is not None
    ]
    insurance = _gain_by_count(rules, [ACE], lambda unseen: 1.5 * unseen[TEN] / sum(unseen) - 0.5)
    return {"insure_at": _best_index(insurance), "plays": plays}


def play_index(rules: Rules, total: int, upcard: str, action: Action) -> int | None:
    """The running count from which `action` beats hitting, or `None` to leave it to the chart."""
    up = RANK_LETTERS.index(upcard)
    hands = Counter[tuple[int, ...]]()
    for ranks, ways in _hands(rules, total, up, action):
        hands[tuple(sorted(ranks))] += ways
    count = knock_out_count(rules.decks)
    gains: dict[int, float] = {}
    first_round: list[tuple[float, float]] = []
    for ranks, ways in hands.items():
        shown, share = [*ranks, up], ways / hands.total()
        gain = partial(_gain_over_hitting, rules, ranks, up, action)
        for running, part in _gain_by_count(rules, shown, gain).items():
            gains[running] = gains.get(running, 0) + share * part
        running_at_first = count.initial + sum(count.tags[rank] for rank in shown)
        first_round.append((running_at_first, share * gain(_unseen(rules, shown))))
    if (index := _best_index(gains)) is None:
        return None
    by_index = sum(part for running, part in first_round if running >= index)
    by_chart = 0.0
    if action in CODES[solved_game(rules).chart.hard[total][UPCARDS.index(upcard)]][:1]:
        by_chart = sum(part for _, part in first_round)
    return index if by_chart - by_index <= _MOST_LOSS_OFF_THE_TOP else None


def _hands(
    rules: Rules, total: int, up: int, action: Action
) -> Iterator[tuple[tuple[int, ...], int]]:
    """The hands of two or three cards with which the chart meets this play, and their odds."""
    chart, shoe = solved_game(rules).chart, without(full_shoe(rules.decks), up)
    upcard = hand_of([up]).cards[0]
    offered = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT)
    for size in (2,) if action is Action.DOUBLE else (2, 3):
        for ranks in product(range(10), repeat=size):
            hand, first = hand_of(ranks), hand_of(ranks[:2])
            if hand.soft or hand.total != total:
                continue
            played = chart.action(first, upcard, offered if first.is_pair else offered[:-1])
            if played is not Action.SPLIT and (size == 2 or played is Action.HIT):
                ways = math.prod(shoe[r] - ranks[:at].count(r) for at, r in enumerate(ranks))
                # Any third card may follow two, which puts both sizes on one scale.
                yield ranks, ways * (sum(shoe) - 2 if size == 2 else 1)


def _gain_over_hitting(
    rules: Rules, ranks: Sequence[int], up: int, action: Action, unseen: Sequence[int]
) -> float:
    shown = [*ranks, up]
    shoe = [cards + shown.count(rank) for rank, cards in enumerate(unseen)]
    evs = hand_solution(matchup_for(rules, shoe, ranks, up), ranks, (action, Action.HIT)).actions
    return evs[action] - evs[Action.HIT]


def _unseen(rules: Rules, shown: Sequence[int]) -> tuple[int, ...]:
    return reduce(without, shown, full_shoe(rules.decks))


def _gain_by_count(rules: Rules, shown: Sequence[int], gain: Gain) -> dict[int, float]:
    """The gain at each running count times that count's chance, with these cards on the table.

    The gain is exact off the top, and moves in proportion to each card's effect of removal.
    """
    count, unseen = knock_out_count(rules.decks), _unseen(rules, shown)
    off_the_top = gain(unseen)
    cards, effects = [0, 0, 0], np.zeros(3)
    for rank, left in enumerate(unseen):
        if left:
            group = int(count.tags[rank]) + 1
            cards[group] += left
            effects[group] += left * (gain(without(unseen, rank)) - off_the_top)
    chances, removed = _discards(*cards, rules.cut_card)
    gains = off_the_top * chances + (effects / cards) @ removed
    lowest = int(count.initial + sum(count.tags[rank] for rank in shown)) - cards[0]
    return dict(enumerate(gains.tolist(), lowest))


@cache
def _discards(
    minus: int, zero: int, plus: int, cut_card: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """By the discards' count, from `-minus` up: its chance, and the cards gone with each tag.

    The arguments count the cards with each tag. A card gone weighs more as fewer are left.
    """
    size = minus + zero + plus
    ways = [
        np.array([float(math.comb(n, k)) for k in range(size + 1)]) for n in (minus, zero, plus)
    ]
    high, low = np.indices((minus + 1, plus + 1)).reshape(2, -1)
    sums = np.zeros((4, minus + plus + 1))
    depths = range(0, cut_card, _CARDS_IN_A_ROUND)
    for depth in depths:
        middle = depth - high - low
        chance = ways[0][high] * ways[1][abs(middle)] * (middle >= 0) * ways[2][low]
        chance /= float(math.comb(size, depth)) * len(depths)
        weight = (size - 1) / (size - depth)
        for row, amount in enumerate((1, high * weight, middle * weight, low * weight)):
            sums[row] += np.bincount(low - high + minus, chance * amount)
    return sums[0], sums[1:]


def _best_index(gains: dict[int, float]) -> int | None:
    """The count from which the play gains most, unless always or never making it is as good."""
    counts = sorted(gains)
    from_each = np.cumsum([gains[count] for count in reversed(counts)])[::-1]
    best = int(from_each.argmax())
    return counts[best] if from_each[best] - max(from_each[0], 0) >= _LEAST_GAIN else None


if __name__ == "__main__":
    games = [Rules(decks=decks, hit_soft_17=h17) for decks in range(1, 9) for h17 in (False, True)]
    lines = [f' "{knock_out_key(rules)}": {json.dumps(derive(rules))}' for rules in games]
    KO_INDICES.write_text("{\n" + ",\n".join(lines) + "\n}\n")
