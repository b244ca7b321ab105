"""The exact EV of a side bet that the first cards decide, for any shoe and at each count."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from charlie.blackjack.game.cards import DECK
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.base import SideBet
from charlie.blackjack.plugins.first_cards import FirstCardsTable, first_cards_table
from charlie.blackjack.strategy.counts import Count
from charlie.core.errors import CharlieError, brief
from charlie.core.money import parse_odds

Floats = NDArray[np.float64]

SAMPLED_SHOES = 100_000
_SHOES_AT_ONCE = 512
_VALUES = np.array([card.value for card in DECK])
# Whether two cards make a blackjack.
_COMPLETES = (np.outer(_VALUES, _VALUES) == 10) & (np.add.outer(_VALUES, _VALUES) == 11)


class NotSolvable(CharlieError):
    """A side bet that only a simulation can price."""


@dataclass(frozen=True, slots=True)
class AtCount:
    """`frequency` is the share of rounds that start at the count, and `se` the error of `ev`."""

    count: int
    frequency: float
    ev: float
    se: float | None


def table_of(side_bet: SideBet, rules: Rules) -> FirstCardsTable:
    """The side bet's table, or an error that says to simulate it."""
    if table := first_cards_table(side_bet, rules):
        return table
    raise NotSolvable(
        f"more than the first cards decides {brief(side_bet.view.label)}, so it has no exact EV "
        "here; simulate it, with charlie simulate --side-bet"
    )


def side_bet_evs(table: FirstCardsTable, shoes: ArrayLike) -> Floats:
    """The EV of a unit for each shoe: a row of the copies of each card of `DECK`, four or more."""
    odds = [won / staked for won, staked in map(parse_odds, table.paytable.values())]
    return _means(np.array([-1.0, *odds])[table.lines], shoes)


def edge_off_the_top(table: FirstCardsTable, decks: int) -> float:
    """The EV of a unit on a full shoe."""
    return float(side_bet_evs(table, [[decks] * len(DECK)])[0])


def line_chances(table: FirstCardsTable, decks: int) -> dict[str, float]:
    """The chance of each line of the paytable on a full shoe."""
    return {
        line: float(_means((table.lines == number).astype(float), [[decks] * len(DECK)])[0])
        for number, line in enumerate(table.paytable, 1)
    }


def card_removal_effects(table: FirstCardsTable, decks: int) -> dict[str, float]:
    """The change in EV when one copy of a card leaves a full shoe."""
    changes = side_bet_evs(table, decks - np.eye(len(DECK))) - edge_off_the_top(table, decks)
    return dict(zip(map(str, DECK), changes.tolist(), strict=True))


def rank_removal_effects(by_card: dict[str, float]) -> dict[str, float]:
    """The mean of `card_removal_effects` over the cards of each value."""
    effects = np.array([by_card[card] for card in DECK])
    return {rank: float(effects[n == _VALUES].mean()) for n, rank in enumerate("A23456789T", 1)}


def evs_by_count(
    table: FirstCardsTable, count: Count, rules: Rules, seed: int, shoes: int = SAMPLED_SHOES
) -> list[AtCount]:
    """The mean exact EV at each count, over about `shoes` shoes dealt evenly to the cut card."""
    random, full = np.random.default_rng(seed), np.full(len(DECK), rules.decks)
    depths = range(max(rules.cut_card, 1))
    each = max(shoes // len(depths), 1)
    seen = np.concatenate([random.multivariate_hypergeometric(full, n, each) for n in depths])
    by_card, left = count.points(betting=True), full - seen
    points = count.first_points(rules.decks, None, betting=True) + seen @ [by_card[c] for c in DECK]
    counts = np.array(list(map(count.value_of_points, points.tolist(), left.sum(axis=1).tolist())))
    evs = side_bet_evs(table, left)
    rows = []
    for value in np.unique(counts).tolist():
        found = evs[counts == value]
        se = float(found.std(ddof=1) / len(found) ** 0.5) if len(found) > 1 else None
        rows.append(AtCount(value, len(found) / len(evs), float(found.mean()), se))
    return rows


def best_trigger(rows: list[AtCount]) -> tuple[int | None, float]:
    """The count from which betting a unit wins most, if any wins, and its win per round dealt."""
    best: tuple[int | None, float] = (None, 0.0)
    win = 0.0
    for row in reversed(rows):
        win += row.frequency * row.ev
        if win > best[1]:
            best = (row.count, win)
    return best


def _means(values: Floats, shoes: ArrayLike) -> Floats:
    """The mean over every deal of `values`, which has the shape of a table's `lines`."""
    plain = np.ascontiguousarray(values[..., 0])
    extra = values[..., 1] - plain
    # Either of the player's cards may be one that the dealer needed in the hole.
    taken = extra * _COMPLETES[:, None, :] + extra * _COMPLETES[None, :, :]
    copies, reads_natural = np.asarray(shoes, float), extra.any()
    means = []
    for start in range(0, len(copies), _SHOES_AT_ONCE):
        some = copies[start : start + _SHOES_AT_ONCE]
        cards, sums = some.sum(axis=1), _by_upcard(plain, some).sum(axis=1)
        if reads_natural:
            naturals = _by_upcard(extra, some) * (some @ _COMPLETES) - _by_upcard(taken, some)
            sums += naturals.sum(axis=1) / (cards - 3)
        means.append(sums / (cards * (cards - 1) * (cards - 2)))
    return np.concatenate(means)


def _by_upcard(values: Floats, copies: Floats) -> Floats:
    """Sums `values` over the ways to deal the player's two cards, by shoe and upcard."""
    size = len(DECK)
    after_first = (copies @ values.reshape(size, -1)).reshape(-1, size, size)
    with_replacement = np.einsum("sjk,sj->sk", after_first, copies)
    # Those ways include the ones that deal one copy twice, or three times.
    twice = sum(np.einsum(f"{cards}->ik", values) for cards in ("iik", "kik", "ikk"))
    ways: Floats = copies * (with_replacement - copies @ twice + 2 * np.einsum("kkk->k", values))
    return ways
