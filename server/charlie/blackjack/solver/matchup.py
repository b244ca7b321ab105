"""Any hand against one upcard, from one shoe."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.dealer import dealer_tree
from charlie.blackjack.solver.hands import ACE, FIRST_HANDS, GRAPH, NATURAL, TEN, Floats, Ints
from charlie.blackjack.solver.shoes import ShoeTooSmall, without
from charlie.blackjack.solver.values import DOUBLE, HIT, NO_PEEK, STAND, Terms, value_hands
from charlie.core.money import parse_odds

COLUMNS = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE}


@dataclass(frozen=True, slots=True)
class Solved:
    """Values by node and play, and the better of hitting and standing for each node."""

    values: Floats
    plan: Ints


class Matchup:
    """`shoe` is without the upcard. Values are weighted as `charlie.blackjack.solver.values` explains."""

    def __init__(self, rules: Rules, shoe: Sequence[int], upcard: int) -> None:
        self.rules = rules
        self.shoe = tuple(shoe)
        self.upcard = upcard
        self.cards = sum(shoe)
        self.tree = dealer_tree(upcard, rules.hit_soft_17)
        self._blackjack_rank = {ACE: TEN, TEN: ACE}.get(upcard, NO_PEEK)
        self._peeks = rules.hole_card == "peek"
        peeked = self._blackjack_rank if self._peeks else NO_PEEK
        self._terms = Terms(peeked, rules.charlie_cards, _ratio(rules.charlie_pays))
        if self.cards < 3:
            raise ShoeTooSmall

    def without(self, rank: int, copies: int = 1) -> "Matchup":
        return Matchup(self.rules, without(self.shoe, rank, copies), self.upcard)

    def first_hands(self) -> dict[tuple[int, int], float]:
        """The chance of each two-card hand that can be dealt."""
        shoe, orders = self.shoe, self.cards * (self.cards - 1)
        ways = {(a, b): shoe[a] * (shoe[a] - 1 if a == b else 2 * shoe[b]) for a, b in FIRST_HANDS}
        return {ranks: count / orders for ranks, count in ways.items() if count}

    def solve(self, roots: Iterable[int]) -> Solved:
        plan = np.full(len(GRAPH.size), STAND, np.int64)
        return Solved(self._values(roots, plan, True), plan)

    def follow(self, roots: Iterable[int], plan: Ints) -> Floats:
        return self._values(roots, plan, False)

    def blackjack_chance(self, node: int) -> float:
        rank = self._blackjack_rank
        if rank == NO_PEEK:
            return 0.0
        return (self.shoe[rank] - int(GRAPH.held[node, rank])) / self.cards_behind(node)

    def survival(self, node: int) -> float:
        """The chance that the peek lets a player with these cards play on."""
        return 1 - self.blackjack_chance(node) if self._peeks else 1.0

    def cards_behind(self, node: int) -> int:
        left = self.cards - int(GRAPH.size[node])
        if left < 1:
            raise ShoeTooSmall
        return left

    def natural(self) -> float:
        return _ratio(self.rules.blackjack_pays) * (1 - self.blackjack_chance(NATURAL))

    def value(self, values: Floats, node: int, action: Action) -> float:
        """The value of any play but a split."""
        if action is Action.SURRENDER:
            return -0.5 * self.survival(node)
        return float(values[node, COLUMNS[action]])

    def round_value(self, played: dict[tuple[int, int], float]) -> float:
        """The round's EV, given the value of each first hand but a natural."""
        total = 0.0
        for ranks, chance in self.first_hands().items():
            node = FIRST_HANDS[ranks]
            lost_to_peek = 1 - self.survival(node)
            total += chance * (self.natural() if node == NATURAL else played[ranks] - lost_to_peek)
        return total

    def _values(self, roots: Iterable[int], plan: Ints, choose: bool) -> Floats:
        shoe, nodes = np.array(self.shoe, np.int64), np.fromiter(roots, np.int64)
        values, suffices = value_hands(GRAPH, self.tree, self._terms, shoe, nodes, plan, choose)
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


def _ratio(odds: str) -> float:
    won, staked = parse_odds(odds)
    return won / staked
