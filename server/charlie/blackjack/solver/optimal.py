"""The best play of single hands and of the whole game, knowing every card in the shoe."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.rule_tables import (
    BLACKJACK,
    CHARLIE,
    DEALER_BLACKJACK,
    ending_of,
    rule_tables,
)
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.solver.hands import BUST, FIRST_HANDS, NATURAL, TEN, node_of
from charlie.blackjack.solver.matchup import Matchup, Solved, matchups
from charlie.blackjack.solver.shoes import (
    ShoeTooSmall,
    Unsolvable,
    check_shoe_holds,
    ranks_in,
    without,
)
from charlie.blackjack.solver.splits import Split, best_split_plan, split_hands
from charlie.blackjack.solver.values import PLAYED
from charlie.core.money import CENTS


@dataclass(frozen=True, slots=True)
class HandSolution:
    """The EV of each legal action, as a fraction of the initial bet."""

    actions: dict[Action, float]

    @property
    def best(self) -> Action:
        return max(self.actions, key=self.actions.__getitem__)


def matchup_for(rules: Rules, shoe: Sequence[int], ranks: Sequence[int], upcard: int) -> Matchup:
    """The matchup in which these cards are a hand that could be held."""
    if len(ranks) < 2:
        raise Unsolvable(f"a hand has at least two cards, not {len(ranks)}")
    check_shoe_holds(shoe, [*ranks, upcard])
    node = node_of(ranks)
    if node == BUST:
        raise Unsolvable(f"the hand is bust at {sum(ranks) + len(ranks)}")
    if ending_of(rules, tuple(ranks[:-1])) == CHARLIE:
        raise Unsolvable(f"a hand ends as a Charlie at {rules.charlie_cards} cards")
    matchup = Matchup(rules, without(shoe, upcard), upcard)
    if not matchup.survival(node):
        raise Unsolvable("there is no play: every card left gives the dealer a blackjack")
    return matchup


def solve_from(matchup: Matchup, ranks: Sequence[int], offered: Iterable[Action]) -> Solved:
    """Solve all that a hand with these offers can lead to."""
    splits = split_hands(matchup, ranks[0]) if Action.SPLIT in offered else []
    return matchup.solve([node_of(ranks), *splits])


def action_values(
    matchup: Matchup,
    solved: Solved,
    ranks: Sequence[int],
    offered: Iterable[Action],
    hands: int = 1,
    waiting: int = 0,
) -> dict[Action, float]:
    """The weighted value of each offered action."""
    node = node_of(ranks)
    values: dict[Action, float] = {}
    for action in offered:
        if action is Action.SPLIT:
            split = Split(matchup, ranks[0], best_split_plan(matchup, solved, ranks[0]))
            values[action] = split.gain(hands, waiting)
        else:
            values[action] = matchup.value(solved.values, node, action)
    return values


def hand_solution(
    matchup: Matchup,
    ranks: Sequence[int],
    offered: tuple[Action, ...],
    hands: int = 1,
    waiting: int = 0,
) -> HandSolution:
    """A hand with nothing on offer has the one action `stand`, worth what the hand is."""
    node = node_of(ranks)
    if node == NATURAL and hands == 1:
        values = {Action.STAND: matchup.closed(node, BLACKJACK)}
    else:
        solved = solve_from(matchup, ranks, offered)
        values = action_values(matchup, solved, ranks, offered, hands, waiting)
        values = values or {Action.STAND: float(solved.values[node, PLAYED])}
    return HandSolution({a: value / matchup.survival(node) for a, value in values.items()})


def turn_solution(turn: Turn, unseen: Sequence[int] | None = None) -> HandSolution:
    """A live decision. `unseen` defaults to all but the cards seen since the shuffle."""
    shoe = list(turn.unseen if unseen is None else unseen)
    if turn.actions == INSURANCE_ACTIONS:
        if not any(shoe):
            raise ShoeTooSmall
        pays, ten = rule_tables(turn.rules).insurance_pays, shoe[TEN] / sum(shoe)
        insured = pays[0] + ten * (pays[DEALER_BLACKJACK] - pays[0])
        return HandSolution({Action.DECLINE: 0.0, Action.INSURE: insured})
    ranks, upcard = [card.value - 1 for card in turn.hand.cards], turn.upcard.value - 1
    for rank in (*ranks, upcard):
        shoe[rank] += 1
    rules, hands = turn.rules, len(turn.hands)
    affordable_hands = hands + turn.bankroll_cents // (turn.bet * CENTS)
    if Action.SPLIT in turn.actions and hands < affordable_hands < rules.max_hands:
        rules = rules.replace(max_hands=affordable_hands)
    waiting = sum(len(hand) == 1 for hand in turn.hands)
    matchup = matchup_for(rules, shoe, ranks, upcard)
    # A loss that the box bears once is not this hand's to avoid, unless the others are Charlies.
    charlies = sum(ending_of(rules, ranks_in(hand.cards)) == CHARLIE for hand in turn.hands)
    if hands - charlies > 1:
        matchup = Matchup(rules, matchup.shoe, upcard, extra_hand=True)
    return hand_solution(matchup, ranks, turn.actions, hands, waiting)


def first_hand_values(
    matchup: Matchup,
) -> tuple[Solved, dict[tuple[int, int], dict[Action, float]]]:
    """The weighted value of every play of every first hand. A natural has none."""
    dealt = matchup.first_hands()
    solved = matchup.solve(FIRST_HANDS[ranks] for ranks in dealt)
    return solved, {
        ranks: action_values(matchup, solved, ranks, matchup.offers(ranks)) for ranks in dealt
    }


def game_value(rules: Rules, shoe: Sequence[int]) -> float:
    """The EV of one round under the best play."""
    total = 0.0
    for chance, matchup in matchups(rules, shoe):
        _, by_hand = first_hand_values(matchup)
        best = {ranks: max(values.values()) for ranks, values in by_hand.items() if values}
        total += chance * matchup.round_value(best)
    return total
