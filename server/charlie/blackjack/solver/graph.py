"""The decision graph from one hand, with its odds and values."""

from collections import deque
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rule_tables import BUSTED, CHARLIE, DEALER_BLACKJACK, DOUBLED
from charlie.blackjack.solver.dealer import dealer_odds, named_odds
from charlie.blackjack.solver.hands import BUST, GRAPH, RANK_LETTERS, hand_of, node_of
from charlie.blackjack.solver.matchup import COLUMNS, Matchup
from charlie.blackjack.solver.optimal import action_values, hand_solution, solve_from
from charlie.blackjack.solver.splits import Split, best_split_plan, second_cards
from charlie.blackjack.solver.values import PLAYED, STAND_DOUBLED

_Ranks = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Edge:
    """A card or a dealer's result, its probability, and the id of the state that it leads to."""

    label: str
    probability: float
    to: str


@dataclass(frozen=True, slots=True)
class Move:
    """An action and its EV. It has no edges at the depth limit, or if it is a surrender."""

    action: Action
    ev: float
    edges: tuple[Edge, ...]


@dataclass(frozen=True, slots=True)
class Node:
    """A state and its EV under the best play. A final state has no moves."""

    id: str
    label: str
    cards: str
    total: int
    soft: bool
    ev: float
    best: Action | None = None
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True, slots=True)
class DecisionGraph:
    """States by id. Orders of the same cards share one state."""

    upcard: str
    root: str
    nodes: dict[str, Node]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def decision_graph(matchup: Matchup, ranks: _Ranks, depth: int) -> DecisionGraph:
    if not matchup.offers(ranks):
        ev = hand_solution(matchup, ranks, ()).actions[Action.STAND]
        nodes = {_id(ranks): _state(ranks, ev)}
    else:
        nodes = _Builder(matchup, ranks).build(depth)
    return DecisionGraph(RANK_LETTERS[matchup.upcard], _id(ranks), nodes)


def _id(ranks: Sequence[int]) -> str:
    return "".join(RANK_LETTERS[rank] for rank in sorted(ranks))


def _state(ranks: _Ranks, ev: float, note: str = "") -> Node:
    hand = hand_of(ranks)
    label = f"{'soft' if hand.soft else 'hard'} {hand.total}{', ' * bool(note)}{note}"
    cards = " ".join(card.rank for card in hand.cards)
    return Node(_id(ranks) + f":{note}" * bool(note), label, cards, hand.total, hand.soft, ev)


class _Builder:
    def __init__(self, matchup: Matchup, root: _Ranks) -> None:
        self._matchup = matchup
        self._root = root
        self._solved = solve_from(matchup, root, matchup.offers(root))
        self._nodes: dict[str, Node] = {}
        self._waiting = deque([root])
        self._queued = {_id(root)}

    def build(self, depth: int) -> dict[str, Node]:
        while self._waiting:
            ranks = self._waiting.popleft()
            self._add_decision(ranks, expand=len(ranks) - len(self._root) < depth)
        return self._nodes

    def _add_decision(self, ranks: _Ranks, *, expand: bool) -> None:
        matchup = self._matchup
        survival = matchup.survival(node_of(ranks))
        values = action_values(matchup, self._solved, ranks, matchup.offers(ranks))
        best = max(values, key=values.__getitem__)
        state = self._nodes[_id(ranks)] = _state(ranks, values[best] / survival)
        moves = tuple(
            Move(action, value / survival, self._edges(ranks, action) if expand else ())
            for action, value in values.items()
        )
        self._nodes[state.id] = replace(state, best=best, moves=moves)

    def _edges(self, ranks: _Ranks, action: Action) -> tuple[Edge, ...]:
        if action is Action.SURRENDER:
            return ()
        if action is Action.STAND:
            return self._dealer_results(ranks)
        if action is Action.SPLIT:
            return self._split_branches(ranks[0])
        return tuple(
            Edge(RANK_LETTERS[card], chance, self._after_card((*ranks, card), action))
            for card, chance in self._draws(ranks).items()
        )

    def _draws(self, ranks: _Ranks) -> dict[int, float]:
        """The next card's odds, given that the peek found no blackjack."""
        matchup, node = self._matchup, node_of(ranks)
        odds = {}
        for card in range(10):
            if (count := matchup.shoe[card] - ranks.count(card)) > 0:
                survival = matchup.without(card).survival(node) / matchup.survival(node)
                odds[card] = count / matchup.cards_behind(node) * survival
        return {card: chance for card, chance in odds.items() if chance}

    def _after_card(self, ranks: _Ranks, action: Action) -> str:
        matchup, node, doubled = self._matchup, node_of(ranks), action is Action.DOUBLE
        if node == BUST:
            return self._add(self._bust(ranks, doubled))
        values, survival = self._solved.values[node].tolist(), matchup.survival(node)
        if doubled:
            return self._add(_state(ranks, values[STAND_DOUBLED] / survival, "doubled"))
        if not matchup.offers(ranks):
            note = "Charlie" if matchup.terms.ending[node] == CHARLIE else ""
            return self._add(_state(ranks, values[PLAYED] / survival, note))
        if _id(ranks) not in self._queued:
            self._queued.add(_id(ranks))
            self._waiting.append(ranks)
        return _id(ranks)

    def _bust(self, ranks: _Ranks, doubled: bool) -> Node:
        """One state for all bust hands, unless a dealer blackjack would change what they lose."""
        rest, before = self._matchup.without(ranks[-1]), node_of(ranks[:-1])
        name, ending = ("bust, doubled", DOUBLED + BUSTED) if doubled else ("bust", BUSTED)
        pays = rest.tables.pays[ending]
        if (
            rest.tables.peeks
            or pays[0] == pays[DEALER_BLACKJACK]
            or not rest.blackjack_chance(before)
        ):
            return Node(name, name, "", 22, False, pays[0])
        return _state(ranks, rest.closed(before, ending), name)

    def _dealer_results(self, ranks: _Ranks) -> tuple[Edge, ...]:
        matchup, node = self._matchup, node_of(ranks)
        shoe, nodes = np.array(matchup.shoe, np.int64), np.array([node], np.int64)
        odds, tables = dealer_odds(matchup.tree, shoe, GRAPH.held, nodes)[0], matchup.tables
        if tables.peeks:
            odds[DEALER_BLACKJACK] = 0.0
        edges, ending = [], matchup.terms.ending[node]
        for label, dealer, chance in named_odds(odds / odds.sum(), tables):
            if chance:
                name = str(tables.outcomes[ending][dealer])
                result = self._add(Node(name, name, "", 0, False, tables.pays[ending][dealer]))
                edges.append(Edge(f"dealer {label}", chance, result))
        return tuple(edges)

    def _split_branches(self, rank: int) -> tuple[Edge, ...]:
        """The first hand's second card, leading to the value of all the hands together."""
        matchup, pair = self._matchup, (rank, rank)
        plan = best_split_plan(matchup, self._solved, rank)
        split, edges = Split(matchup, rank, plan), []
        plays = {column: action for action, column in COLUMNS.items()}
        draws = self._draws(pair)
        for card in second_cards(matchup, rank, 2).keys() & draws.keys():
            rest = matchup.without(card)
            others = Split(rest, rank, plan)
            if card == rank and split.resplits(2):
                value, play = others.total(3, 3) + others.box_loss(3, 3), Action.SPLIT
            else:
                value = split.hand_values(0)[card] + others.total(2, 1)
                value += others.box_loss(2, 1, second_card=card)
                play = plays[int(plan[node_of((rank, card))])]
            ev = float(value) / rest.survival(node_of(pair))
            state = _state((rank, card), ev, f"{play}, with the other hand")
            edges.append(Edge(RANK_LETTERS[card], draws[card], self._add(state)))
        return tuple(sorted(edges, key=lambda edge: RANK_LETTERS.index(edge.label)))

    def _add(self, state: Node) -> str:
        return self._nodes.setdefault(state.id, state).id
