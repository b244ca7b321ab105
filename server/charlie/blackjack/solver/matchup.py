"""Any hand against one upcard, from one shoe."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rule_tables import (
    BLACKJACK,
    DEALER_BLACKJACK,
    SURRENDERED,
    RuleTables,
    dealer_ending,
    ending_of,
    offers,
    rule_tables,
)
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.dealer import dealer_tree
from charlie.blackjack.solver.hands import (
    ACE,
    CLASS_EXAMPLES,
    CLASS_OF,
    FIRST_HANDS,
    GRAPH,
    NATURAL,
    TEN,
    Floats,
    Ints,
)
from charlie.blackjack.solver.shoes import ShoeTooSmall, without
from charlie.blackjack.solver.values import (
    DOUBLE,
    HIT,
    NO_RANK,
    STAND,
    Terms,
    closed_value,
    value_hands,
)

COLUMNS = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE}


@dataclass(frozen=True, slots=True)
class Solved:
    """Values by node and play, and the better of hitting and standing for each node."""

    values: Floats
    plan: Ints


class Matchup:
    """The game against one upcard, which `shoe` is without.

    Values are weighted as the module `values` explains. With `extra_hand`, they are what a hand
    adds to a box in which another hand bears any loss that a box suffers only once.
    """

    def __init__(
        self, rules: Rules, shoe: Sequence[int], upcard: int, extra_hand: bool = False
    ) -> None:
        self.rules = rules
        self.shoe = tuple(shoe)
        self.upcard = upcard
        self.extra_hand = extra_hand
        self.cards = sum(shoe)
        self.tables, self.tree, self.terms = _against(rules, upcard, extra_hand)
        if self.cards < 3:
            raise ShoeTooSmall

    def without(self, rank: int, copies: int = 1, *, extra_hand: bool = False) -> "Matchup":
        """This matchup with some cards out of the shoe."""
        shoe = without(self.shoe, rank, copies)
        return Matchup(self.rules, shoe, self.upcard, self.extra_hand or extra_hand)

    def offers(self, ranks: tuple[int, ...], hands: int = 1) -> tuple[Action, ...]:
        """What the round offers these cards, as one of a box's `hands` hands."""
        return offers(self.rules, ranks, self.upcard, hands)

    def first_hands(self) -> dict[tuple[int, int], float]:
        """The chance of each two-card hand that can be dealt."""
        shoe, orders = self.shoe, self.cards * (self.cards - 1)
        ways = {(a, b): shoe[a] * (shoe[a] - 1 if a == b else 2 * shoe[b]) for a, b in FIRST_HANDS}
        return {ranks: count / orders for ranks, count in ways.items() if count}

    def solve(self, roots: Iterable[int]) -> Solved:
        """The best play of every hand that these nodes lead to."""
        plan = np.full(len(GRAPH.size), STAND, np.int64)
        return Solved(self._values(roots, plan, True), plan)

    def follow(self, roots: Iterable[int], plan: Ints) -> Floats:
        """The values of the hands that these nodes lead to, when they are played by `plan`."""
        return self._values(roots, plan, False)

    def blackjack_chance(self, node: int) -> float:
        """The chance of a dealer blackjack, when the player holds these cards."""
        rank = self.terms.blackjack_rank
        if rank == NO_RANK:
            return 0.0
        return (self.shoe[rank] - int(GRAPH.held[node, rank])) / self.cards_behind(node)

    def survival(self, node: int) -> float:
        """The chance that the peek lets a player with these cards play on."""
        return 1 - self.blackjack_chance(node) if self.tables.peeks else 1.0

    def cards_behind(self, node: int) -> int:
        left = self.cards - int(GRAPH.size[node])
        if left < 1:
            raise ShoeTooSmall
        return left

    def closed(self, node: int, ending: int) -> float:
        """The value of these cards with an ending that is not compared with the dealer's total."""
        return closed_value(self.terms.pays, ending, self.blackjack_chance(node))

    def value(self, values: Floats, node: int, action: Action) -> float:
        """The value of any play but a split."""
        if action is Action.SURRENDER:
            return self.closed(node, SURRENDERED)
        return float(values[node, COLUMNS[action]])

    def round_value(self, played: dict[tuple[int, int], float]) -> float:
        """The round's EV, given the value of each first hand but a natural."""
        total = 0.0
        for ranks, chance in self.first_hands().items():
            node = FIRST_HANDS[ranks]
            ending = BLACKJACK if node == NATURAL else self.terms.ending[node]
            at_peek = (1 - self.survival(node)) * self.tables.pays[ending][DEALER_BLACKJACK]
            later = self.closed(node, BLACKJACK) if node == NATURAL else played[ranks]
            total += chance * (at_peek + later)
        return total

    def _values(self, roots: Iterable[int], plan: Ints, choose: bool) -> Floats:
        shoe, nodes = np.array(self.shoe, np.int64), np.fromiter(roots, np.int64)
        values, suffices = value_hands(GRAPH, self.tree, self.terms, shoe, nodes, plan, choose)
        if not suffices:
            raise ShoeTooSmall
        return values


def matchups(rules: Rules, shoe: Sequence[int]) -> list[tuple[float, Matchup]]:
    """Each upcard that the shoe can show, with its chance."""
    if not any(shoe):
        raise ShoeTooSmall
    return [
        (count / sum(shoe), Matchup(rules, without(shoe, upcard), upcard))
        for upcard, count in enumerate(shoe)
        if count
    ]


@lru_cache(maxsize=1024)
def _against(rules: Rules, upcard: int, extra_hand: bool) -> tuple[RuleTables, Ints, Terms]:
    """The rules' tables, the dealer's tree, and the terms against one upcard."""
    tables = rule_tables(rules)
    pays = np.array(tables.extra_pays if extra_hand else tables.pays)
    if tables.peeks:
        pays[:, DEALER_BLACKJACK] = 0
    seconds = [dealer_ending(tables.dealer_draws_on, (upcard, rank)) for rank in range(10)]
    may_hit = [Action.HIT in offers(rules, ranks, upcard) for ranks in CLASS_EXAMPLES]
    may_hit_by_node = np.array(may_hit, np.int64)[CLASS_OF]
    # A natural has no choice, but a split ten that draws an ace may have one.
    may_hit_by_node[NATURAL] = Action.HIT in offers(rules, (TEN, ACE), upcard, hands=2)
    terms = Terms(
        seconds.index(DEALER_BLACKJACK) if DEALER_BLACKJACK in seconds else NO_RANK,
        pays,
        _endings(rules),
        may_hit_by_node,
    )
    return tables, dealer_tree(upcard, tables.dealer_draws_on), terms


@lru_cache(maxsize=128)
def _endings(rules: Rules) -> Ints:
    """The ending at each node. A natural is valued apart, so its node stands for a split 21."""
    endings = [ending_of(rules, ranks, hands=2) for ranks in CLASS_EXAMPLES]
    return np.array(endings, np.int64)[CLASS_OF]
