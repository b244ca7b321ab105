"""Whether split hands and the dealer together could use up a shoe."""

from functools import cache

from charlie.blackjack.game.rule_tables import WAITING
from charlie.blackjack.solver.hands import BUST, GRAPH, Ints, node_of
from charlie.blackjack.solver.matchup import Matchup
from charlie.blackjack.solver.shoes import without
from charlie.blackjack.solver.values import DOUBLE, HIT

# A hand can take at most 20 and a ten.
_HAND_PIPS = 30


def can_run_out(
    matchup: Matchup, rank: int, plan: Ints, most_hands: int, hands: int, waiting: int
) -> bool:
    """Search the draws of `waiting` of a seat's `hands` hands. Only a small shoe needs a search."""
    start, draws_on = without(matchup.shoe, rank, 2), matchup.tables.dealer_draws_on
    dealer_pips = _most_pips(draws_on)
    if _pips(start) > max(most_hands, hands) * _HAND_PIPS + dealer_pips:
        return False
    single = node_of((rank,))
    child, plays = GRAPH.child.tolist(), plan.tolist()
    cards = [card for card in range(10) if start[card]]

    def draws_again(node: int, after: int) -> bool:
        return (
            after != BUST
            and (node == single or plays[node] == HIT)
            and plays[after] in (HIT, DOUBLE)
            and matchup.terms.ending[after] >= WAITING
        )

    @cache
    def room(node: int) -> int:
        """The most pips that a hand which is about to draw can still take."""
        ways = ((card, child[node][card]) for card in cards)
        return max(
            (c + 1 + (room(to) if draws_again(node, to) else 0) for c, to in ways), default=0
        )

    @cache
    def player(shoe: tuple[int, ...], node: int, hands: int, waiting: int) -> bool:
        """The hand at `node` draws, with `waiting` hands after it."""
        resplits = min(max(most_hands - hands, 0), shoe[rank])
        capacity = room(node) + waiting * room(single) + resplits * (room(single) + rank + 1)
        if _pips(shoe) > capacity + dealer_pips - matchup.upcard - 1:
            return False
        for card in (card for card in cards if shoe[card]):
            rest, after = without(shoe, card), child[node][card]
            if node == single and card == rank and hands < most_hands:
                short = player(rest, single, hands + 1, waiting + 1)
            elif draws_again(node, after):
                short = player(rest, after, hands, waiting)
            elif waiting:
                short = player(rest, single, hands, waiting - 1)
            else:
                short = _pips(rest) < dealer_pips and dealer(rest, node_of((matchup.upcard,)))
            if short:
                return True
        return not any(shoe)

    @cache
    def dealer(shoe: tuple[int, ...], node: int) -> bool:
        if node == BUST or (GRAPH.total[node], GRAPH.soft[node]) not in draws_on:
            return False
        return not any(shoe) or any(
            dealer(without(shoe, card), child[node][card]) for card in cards if shoe[card]
        )

    return player(start, single, hands, waiting - 1)


@cache
def _most_pips(draws_on: frozenset[tuple[int, bool]]) -> int:
    """The highest hard total on which the dealer draws."""
    return max(total - 10 * soft for total, soft in draws_on)


def _pips(shoe: tuple[int, ...]) -> int:
    return sum(count * pips for pips, count in enumerate(shoe, 1))
