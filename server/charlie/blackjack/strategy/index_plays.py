"""Index plays: single decisions that turn on the count, and the charts that they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from charlie.blackjack.game.actions import Action
from charlie.blackjack.strategy.chart import UPCARDS, CardsKey, Chart, Row, pair_total

# Taking an action, or not, rewrites only that part of a code. Other codes stay as they are.
_TO_STAND = {"H": "S", "Dh": "Ds", "Rh": "Rs"}
_TO_HIT = {stands: hits for hits, stands in _TO_STAND.items()}
_REWRITES: Mapping[tuple[Action, bool], Mapping[str, str]] = {
    (Action.STAND, True): _TO_STAND,
    (Action.STAND, False): _TO_HIT,
    (Action.HIT, True): _TO_HIT,
    (Action.HIT, False): _TO_STAND,
    (Action.DOUBLE, True): {"H": "Dh", "S": "Ds"},
    (Action.DOUBLE, False): {"Dh": "H", "Ds": "S"},
    (Action.SURRENDER, True): {"H": "Rh", "Dh": "Rh", "S": "Rs", "Ds": "Rs", "P": "Rp"},
    (Action.SURRENDER, False): {"Rh": "H", "Rs": "S", "Rp": "P"},
    (Action.SPLIT, True): dict.fromkeys(("H", "S", "Dh", "Ds"), "P") | {"Rh": "Rp", "Rs": "Rp"},
}
# Nearer to a Charlie than this many cards, its bonus outweighs the count.
_CARDS_SHORT_OF_CHARLIE = 3


@dataclass(frozen=True, slots=True)
class IndexPlay:
    """Take `action` from the count `index` up and not under it; with `below`, the reverse.

    `value` is a total, or for a pair its card's value.
    """

    kind: Literal["hard", "soft", "pair"]
    value: int
    upcard: str
    action: Action
    index: int
    below: bool = False

    def applied(self, row: Row, count: int, unsplit: Row | None = None) -> Row:
        """`row` as this play leaves it. A pair that is no longer split goes by `unsplit`."""
        column, taken = UPCARDS.index(self.upcard), (count >= self.index) != self.below
        if self.action is Action.SPLIT and not taken and unsplit:
            surrendered = _REWRITES[Action.SURRENDER, True].get(unsplit[column], unsplit[column])
            rewrites: Mapping[str, str] = {"P": unsplit[column], "Rp": surrendered}
        else:
            rewrites = _REWRITES[self.action, taken]
        return (*row[:column], rewrites.get(row[column], row[column]), *row[column + 1 :])


def indexed_charts(
    chart: Chart, plays: Sequence[IndexPlay], charlie_cards: int = 0
) -> tuple[Chart, dict[int, Chart]]:
    """The chart under every index, and the chart from each index up."""
    indices = sorted({play.index for play in plays})
    if not indices:
        return chart, {}
    lowest = _chart_at(indices[0] - 1, chart, plays, charlie_cards)
    return lowest, {count: _chart_at(count, chart, plays, charlie_cards) for count in indices}


def _chart_at(count: int, chart: Chart, plays: Sequence[IndexPlay], charlie_cards: int) -> Chart:
    totals = {"hard": dict(chart.hard), "soft": dict(chart.soft)}
    by_cards = dict(chart.by_cards)

    def row_for(key: CardsKey) -> Row:
        return by_cards.get(key, totals[key[0]][key[1]])

    before = {value: row_for((*pair_total(value), 2)) for value in chart.pairs}
    for play in plays:
        if play.kind == "pair":
            continue
        kind, total = play.kind, play.value
        if charlie_cards:
            sizes = list(range(2, charlie_cards - _CARDS_SHORT_OF_CHARLIE + 1))
        else:
            sizes = [key[2] for key in by_cards if key[:2] == (kind, total)]
            totals[kind][total] = play.applied(totals[kind][total], count)
        for cards in sizes:
            by_cards[kind, total, cards] = play.applied(row_for((kind, total, cards)), count)

    pairs = {}
    for value, row in chart.pairs.items():
        # A pair follows its total's indices only where the chart played it as that total.
        unsplit = row_for((*pair_total(value), 2))
        cells = zip(row, before[value], unsplit, strict=True)
        pairs[value] = tuple(new if own == old else own for own, old, new in cells)
        own_plays = [play for play in plays if (play.kind, play.value) == ("pair", value)]
        # Whether to split is settled first, so that the other plays see what is left.
        for play in sorted(own_plays, key=lambda play: play.action is not Action.SPLIT):
            pairs[value] = play.applied(pairs[value], count, unsplit)
    return Chart(totals["hard"], totals["soft"], pairs, by_cards)
