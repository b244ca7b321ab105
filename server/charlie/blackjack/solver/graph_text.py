"""A decision graph as a tree to read, and as Graphviz DOT."""

from collections import Counter, deque
from collections.abc import Iterator

from charlie.blackjack.solver.graph import DecisionGraph, Edge, Move, Node

_Branch = tuple[str, list["_Branch"]]
_Arrival = tuple[str, int]  # The node left, and which of its moves.

_PLAIN_LINES = str.maketrans("├└─│", "+`-|")
_GAIN, _LOSS, _EVEN, _BEST, _OTHER = "#d9f0dd", "#f9dedc", "#eeeeee", "#1a6b34", "#777777"


def graph_tree(graph: DecisionGraph, *, plain: bool = False) -> str:
    """A tree in which a merged hand is opened once, and referred to by number elsewhere."""
    homes = _homes(graph)
    arrivals = Counter(
        edge.to for node in graph.nodes.values() for move in node.moves for edge in _joined(move)
    )
    numbers: dict[str, int] = {}

    def state(node: Node, arrival: _Arrival | None) -> _Branch:
        text = _state_text(node)
        if node.moves and arrivals[node.id] > 1:
            number = numbers.setdefault(node.id, len(numbers) + 1)
            if homes[node.id] != arrival:
                return f"{text}  (see #{number})", []
            text += f"  #{number}"
        if node.moves and not any(move.edges for move in node.moves) and arrival:
            return f"{text}  [{', '.join(_move_text(node, move) for move in node.moves)}]", []
        return text, [choice(node, index) for index in range(len(node.moves))]

    def choice(node: Node, index: int) -> _Branch:
        move, outcomes = node.moves[index], []
        for edge in _joined(move):
            text, below = state(graph.nodes[edge.to], (node.id, index))
            outcomes.append((f"{edge.probability:7.2%}  {edge.label} -> {text}", below))
        return _move_text(node, move), outcomes

    root = graph.nodes[graph.root]
    heading = f"{_title(graph)}  {root.ev:+.4f}"
    tree = "\n".join([heading, *_lines(state(root, None)[1], "")])
    key = "EVs are in initial bets, and * marks the best action."
    return f"{tree.translate(_PLAIN_LINES) if plain else tree}\n\n{key}"


def graph_dot(graph: DecisionGraph) -> str:
    """DOT source: boxes for states, ovals for actions, and the best actions in bold."""
    title = _quote(_title(graph))
    lines = [
        "digraph decisions {",
        f"  graph [fontname=Helvetica, rankdir=LR, labelloc=t, label={title}];",
        '  node [fontname=Helvetica, fontsize=11, shape=box, style="rounded,filled"];',
        f'  edge [fontname=Helvetica, fontsize=9, color="{_OTHER}"];',
    ]
    for node in graph.nodes.values():
        fill = _GAIN if node.ev > 0 else _LOSS if node.ev < 0 else _EVEN
        # An action that leads nowhere is a line in its state's box, which keeps the picture small.
        closed = [_move_text(node, move) for move in node.moves if not move.edges]
        label = _quote(_state_text(node), *closed)
        lines.append(f'  {_quote(node.id)} [label={label}, fillcolor="{fill}"];')
        for move in node.moves:
            if move.edges:
                lines += _dot_move(node, move)
    return "\n".join([*lines, "}"])


def _dot_move(node: Node, move: Move) -> Iterator[str]:
    name, label = _quote(f"{node.id}/{move.action}"), _quote(_move_text(node, move))
    pen = f'color="{_BEST}", penwidth=2.5' if move.action == node.best else f'color="{_OTHER}"'
    yield f"  {name} [label={label}, shape=oval, style=solid, {pen}];"
    yield f"  {_quote(node.id)} -> {name} [{pen}];"
    for edge in _joined(move):
        odds = _quote(f"{edge.label}: {edge.probability:.2%}")
        yield f"  {name} -> {_quote(edge.to)} [label={odds}];"


def _homes(graph: DecisionGraph) -> dict[str, _Arrival | None]:
    """Where the tree opens each node: at its first arrival among those nearest the root."""
    homes: dict[str, _Arrival | None] = {graph.root: None}
    queue = deque([graph.root])
    while queue:
        node = graph.nodes[queue.popleft()]
        for index, move in enumerate(node.moves):
            for edge in move.edges:
                if edge.to not in homes:
                    homes[edge.to] = (node.id, index)
                    queue.append(edge.to)
    return homes


def _lines(branches: list[_Branch], indent: str) -> Iterator[str]:
    for place, (text, below) in enumerate(branches, 1):
        joint, trunk = ("└─ ", "   ") if place == len(branches) else ("├─ ", "│  ")
        yield indent + joint + text
        yield from _lines(below, indent + trunk)


def _title(graph: DecisionGraph) -> str:
    return f"{_name(graph.nodes[graph.root])} against {graph.upcard}"


def _joined(move: Move) -> list[Edge]:
    """A move's edges, with those that lead to the same state as one."""
    edges: dict[str, Edge] = {}
    for edge in move.edges:
        if earlier := edges.get(edge.to):
            label = f"{earlier.label}, {edge.label.removeprefix('dealer ')}"
            edge = Edge(label, earlier.probability + edge.probability, edge.to)
        edges[edge.to] = edge
    return list(edges.values())


def _name(node: Node) -> str:
    return f"{node.cards} ({node.label})" if node.cards else node.label


def _state_text(node: Node) -> str:
    return f"{_name(node)}  {node.ev:+z.4f}"


def _move_text(node: Node, move: Move) -> str:
    return f"{move.action} {move.ev:+.4f}{' *' if move.action == node.best else ''}"


def _quote(*lines: str) -> str:
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"') for line in lines)
    return '"' + "\\n".join(escaped) + '"'
