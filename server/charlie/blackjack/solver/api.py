"""The solver's public functions.

Cards are text, such as "A 7". `rules` is a `Rules`, a preset's name or changes to `classic`, the
default. `shoe` counts the aces, twos, ... and tens before the named cards are removed, and
defaults to the rules' full decks. Every EV is a fraction of the initial bet.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from charlie.blackjack.game.rule_tables import rule_tables
from charlie.blackjack.game.rules import Rules, RulesLike, as_rules
from charlie.blackjack.solver.best_chart import best_chart
from charlie.blackjack.solver.dealer import dealer_odds, dealer_tree, named_odds
from charlie.blackjack.solver.graph import DecisionGraph, decision_graph
from charlie.blackjack.solver.hands import GRAPH, RANK_LETTERS
from charlie.blackjack.solver.matchup import Matchup
from charlie.blackjack.solver.optimal import HandSolution, game_value, hand_solution, matchup_for
from charlie.blackjack.solver.score import Score, score
from charlie.blackjack.solver.shoes import (
    ShoeTooSmall,
    Unsolvable,
    check_shoe_holds,
    checked_shoe,
    ranks_in,
)
from charlie.blackjack.strategy.chart import Chart, check_is_chart
from charlie.core.errors import brief
from charlie.core.scalars import plain

MAX_DEPTH = 20

Shoe = Sequence[int] | None


def solve_hand(
    cards: str | Iterable[str], upcard: str, rules: RulesLike = None, shoe: Shoe = None
) -> HandSolution:
    """The EV of each legal action. Under "peek", the dealer is known to have no blackjack."""
    ranks, matchup = _situation(cards, upcard, as_rules(rules), shoe)
    return hand_solution(matchup, ranks, matchup.offers(ranks))


def solve_graph(
    cards: str | Iterable[str],
    upcard: str,
    rules: RulesLike = None,
    shoe: Shoe = None,
    depth: int = 2,
) -> DecisionGraph:
    """The states that `depth` decisions can lead to, with probabilities and EVs."""
    if type(depth := plain(depth)) is not int or not 1 <= depth <= MAX_DEPTH:
        raise Unsolvable(f"the depth must be from 1 to {MAX_DEPTH}, not {brief(depth)}")
    ranks, matchup = _situation(cards, upcard, as_rules(rules), shoe)
    return decision_graph(matchup, ranks, depth)


def solve_edge(rules: RulesLike = None, shoe: Shoe = None) -> float:
    """The EV of one round, with composition-dependent play and no insurance."""
    rules = as_rules(rules)
    return game_value(rules, checked_shoe(shoe, rules))


def solve_dealer(
    rules: RulesLike = None, shoe: Shoe = None, upcard: str | None = None
) -> dict[str, dict[str, float]]:
    """The odds of the dealer's final hands by upcard, not conditioned on the peek."""
    rules = as_rules(rules)
    counts = checked_shoe(shoe, rules)
    upcards = [rank for rank in (*range(1, 10), 0) if counts[rank]]
    if upcard is not None:
        upcards = [_upcard_rank(upcard)]
        check_shoe_holds(counts, upcards)
    table, tables = {}, rule_tables(rules)
    for rank in upcards:
        tree, upcard_node = (
            dealer_tree(rank, tables.dealer_draws_on),
            GRAPH.child[0, rank : rank + 1],
        )
        odds = dealer_odds(tree, np.array(counts, np.int64), GRAPH.held, upcard_node)[0]
        table[RANK_LETTERS[rank]] = {name: chance for name, _, chance in named_odds(odds, tables)}
    if not table or any(sum(odds.values()) < 1 - 1e-11 for odds in table.values()):
        raise ShoeTooSmall
    return table


def solve_chart(rules: RulesLike = None, shoe: Shoe = None) -> Chart:
    """The best chart. At a Charlie table it has rows by number of cards."""
    rules = as_rules(rules)
    return best_chart(rules, checked_shoe(shoe, rules))


def score_chart(chart: Chart, rules: RulesLike = None, shoe: Shoe = None) -> Score:
    """The exact EV of following a chart, beside the best chart's."""
    check_is_chart(chart)
    rules = as_rules(rules)
    return score(chart, rules, checked_shoe(shoe, rules))


def _situation(
    cards: str | Iterable[str], upcard: str, rules: Rules, shoe: Shoe
) -> tuple[tuple[int, ...], Matchup]:
    ranks = ranks_in(cards)
    return ranks, matchup_for(rules, checked_shoe(shoe, rules), ranks, _upcard_rank(upcard))


def _upcard_rank(upcard: str) -> int:
    ranks = ranks_in(str(upcard))
    if len(ranks) != 1:
        raise Unsolvable(f"the upcard is one card, not {brief(upcard)}")
    return ranks[0]
