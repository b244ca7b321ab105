"""Whether split hands and the dealer together could use up a shoe."""

from functools import cache

from charlie.blackjack.solver.hands import BUST, GRAPH, Ints, node_of
from charlie.blackjack.solver.matchup import Matchup
from charlie.blackjack.solver.shoes import without
from charlie.blackjack.solver.values import DOUBLE, HIT

# A hand can take at most 20 and a ten, and the dealer draws on at most 16.
_HAND_PIPS, _DEALER_PIPS = 30, 16


def can_run_out(
    matchup: Matchup, rank: int, plan: Ints, most_hands: int, hands: int, waiting: int
) -> bool:
    """Search the draws of `waiting` of a seat's `hands` hands. Only a small shoe needs a search."""
    start = without(matchup.shoe, rank, 2)
    if _pips(start) > max(most_hands, hands) * _HAND_PIPS + _DEALER_PIPS:
        return False
    rules, single = matchup.rules, node_of((rank,))
    child, plays = GRAPH.child.tolist(), plan.tolist()
    cards = [card for card in range(10) if start[card]]

    def draws_again(node: int, after: int) -> bool:
        return (
            after != BUST
            and (node == single or plays[node] == HIT)
            and plays[after] in (HIT, DOUBLE)
            and GRAPH.size[after] != rules.charlie_cards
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
        if _pips(shoe) > capacity + _DEALER_PIPS - matchup.upcard - 1:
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
                short = _pips(rest) < _DEALER_PIPS and dealer(rest, node_of((matchup.upcard,)))
            if short:
                return True
        return not any(shoe)

    @cache
    def dealer(shoe: tuple[int, ...], node: int) -> bool:
        total = 22 if node == BUST else GRAPH.total[node]
        if total > 17 or (total == 17 and not (rules.hit_soft_17 and GRAPH.soft[node])):
            return False
        return not any(shoe) or any(
            dealer(without(shoe, card), child[node][card]) for card in cards if shoe[card]
        )

    return player(start, single, hands, waiting - 1)


def _pips(shoe: tuple[int, ...]) -> int:
    return sum(count * pips for pips, count in enumerate(shoe, 1))
