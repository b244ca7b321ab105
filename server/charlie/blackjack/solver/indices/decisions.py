"""The choices that an index can change, and the hands with which a chart meets them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rule_tables import offers
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.hands import ACE, FIRST_HANDS, RANK_LETTERS, Floats, Ints, hand_of
from charlie.blackjack.strategy.chart import Chart

_STAND, _HIT, _DOUBLE = Action.STAND, Action.HIT, Action.DOUBLE
_SPLIT, _SURRENDER = Action.SPLIT, Action.SURRENDER
# At a table with a shorter Charlie, indices apply to hands of two cards only.
_CHARLIE_FOR_THREE_CARDS = 6


class Cell(NamedTuple):
    """What one index decides, named as in `IndexPlay`. Insurance has the action `insure`."""

    kind: Literal["hard", "soft", "pair"]
    value: int
    upcard: str
    action: Action


INSURANCE = Cell("hard", 0, "A", Action.INSURE)


@dataclass(frozen=True, slots=True)
class Decision:
    """A hand's choice between its cell's action and `otherwise`.

    `orders` counts the orders in which the cards can come, and `by_chart` is whether the chart
    takes the action.
    """

    cell: Cell
    ranks: tuple[int, ...]
    orders: int
    otherwise: Action
    by_chart: bool


def decisions_against(rules: Rules, chart: Chart, upcard: int) -> list[Decision]:
    """Every choice of a hand of two or three cards that comes up under the chart."""
    found: list[Decision] = []
    longer = Counter[tuple[int, ...]]()
    for ranks in FIRST_HANDS:
        orders = len(set(ranks))
        if upcard == ACE and rules.insurance:
            found.append(Decision(INSURANCE, ranks, orders, Action.DECLINE, False))
        if offered := offers(rules, ranks, upcard):
            found += _choices(chart, ranks, orders, upcard, offered)
            if _played(chart, ranks, upcard, offered) is _HIT:
                longer.update({tuple(sorted((*ranks, third))): orders for third in range(10)})
    if not 0 < rules.charlie_cards < _CHARLIE_FOR_THREE_CARDS:
        for three, orders in longer.items():
            if hand_of(three).total < 21:
                found += _choices(chart, three, orders, upcard, offers(rules, three, upcard))
    return found


def deal_chance(shoes: Ints, ranks: tuple[int, ...]) -> Floats:
    """The chance that these cards come in this order. `shoes` has a row for each rank."""
    chance, cards = np.ones(shoes.shape[1:]), shoes.sum(axis=0)
    for dealt, rank in enumerate(ranks):
        chance *= np.maximum(shoes[rank] - ranks[:dealt].count(rank), 0) / (cards - dealt)
    return chance


def _choices(
    chart: Chart, ranks: tuple[int, ...], orders: int, upcard: int, offered: tuple[Action, ...]
) -> Iterator[Decision]:
    hand, letter = hand_of(ranks), RANK_LETTERS[upcard]
    played = _played(chart, ranks, upcard, offered)

    def choice(cell: Cell) -> Decision:
        rest = tuple(action for action in offered if action is not cell.action)
        otherwise = _HIT if cell.action is _STAND else _played(chart, ranks, upcard, rest)
        return Decision(cell, ranks, orders, otherwise, played is cell.action)

    if _SPLIT in offered:
        unsplit = tuple(action for action in offered if action is not _SPLIT)
        follows_total = played is _played(chart, ranks, upcard, unsplit)
        yield choice(Cell("pair", ranks[0] + 1, letter, played if played is _SURRENDER else _SPLIT))
        if not follows_total or played is _SURRENDER:
            return
    kind: Literal["hard", "soft"] = "soft" if hand.soft else "hard"
    # No count makes it right to stand on a hand that cannot lose by a card, or to double a stiff.
    applies = {
        _STAND: played in (_STAND, _HIT) and hand.total - 5 * hand.soft in range(12, 18),
        _DOUBLE: played is not _SURRENDER and (hand.soft or hand.total <= 11),
        _SURRENDER: not hand.soft and played is not _DOUBLE and hand.total <= 17,
    }
    for action in offered:
        if applies.get(action):
            yield choice(Cell(kind, hand.total, letter, action))


def _played(
    chart: Chart, ranks: tuple[int, ...], upcard: int, offered: tuple[Action, ...]
) -> Action:
    return chart.action(hand_of(ranks), hand_of([upcard]).cards[0], offered)
