"""Comparisons in a plugin's source that can never be true, such as `upcard in (7, 8)`."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from charlie.blackjack.game.cards import DECK, RANKS, SUITS
from charlie.plugin.sources import parsed

# The methods that Charlie gives a turn, a chance to bet or a finished round.
_ASKED = ("play", "insure", "advise", "bet", "winning_line")

# The sort of thing that each attribute of each sort is.
_ATTRIBUTES = {
    "turn": {"upcard": "card", "hand": "hand", "dealer": "hand"}
    | dict.fromkeys(("seen", "first_cards"), "cards"),
    "hand": {"cards": "cards"},
    "card": {"rank": "rank", "value": "value", "suit": "suit"},
}
_POSSIBLE: dict[str, Any] = {
    "card": DECK,
    "rank": RANKS,
    "value": range(1, 11),
    "suit": SUITS,
    "hand": (),
}
_ADVICE = {
    "card": "a card is text such as '7h', so compare its `.value` (1 to 10) or its `.rank`",
    "rank": f"a rank is one letter of {RANKS!r}, and the number is the card's `.value`",
    "value": "a value is a number from 1 to 10, and an ace is 1",
    "suit": f"a suit is one letter of {SUITS!r}",
    "hand": "a hand is neither a number nor text, so compare its `.total` or its `.cards`",
}
# What authors often write for a card, and what Charlie has instead.
_MISNAMED: dict[str, tuple[object, object]] = {"value": (11, 1), "rank": ("10", "T")}

_Sorts = dict[str, str | None]
# Enough for a card that is handed on through a few variables and functions.
_PASSES = 5


def false_comparisons(file: Path) -> Iterator[str]:
    """A message for each. A name counts only if all that is ever put in it is of one sort."""
    tree = parsed(file)
    constants = _constants_in(tree)
    for function, sorts in _sorts_by_function(tree).items():
        for node in _own_nodes(function):
            for sort, choices in _tests_in(node, sorts, constants):
                if problem := _problem(sort, choices):
                    written = ast.unparse(node).partition("\n")[0]
                    where = f"{file.name}, line {getattr(node, 'lineno', 0)}"
                    yield f"`{written}` ({where}) {problem}: {_ADVICE[sort]}"


def _problem(sort: str, choices: Any) -> str | None:
    try:
        if choices and not any(each in choices for each in _POSSIBLE[sort]):
            return "never matches"
        wrong, right = _MISNAMED.get(sort, (None, None))
        if wrong and wrong in choices and right not in choices:
            return f"never matches {wrong!r}"
    except TypeError:
        pass  # This is not silent, and running the plugin will show it.
    return None


def _tests_in(node: ast.AST, sorts: _Sorts, constants: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The sort of thing that the node tests, and the constants that it looks for it among."""
    tests: list[tuple[str | None, Any]] = []

    def among(subject: ast.expr, *choices: ast.expr) -> tuple[str | None, Any]:
        values = [_constant(choice, constants) for choice in choices]
        return _sort_of(subject, sorts), None if None in values else values

    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
            tests = [among(left, right), among(right, left)]
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            tests = [(_sort_of(left, sorts), _constant(right, constants))]
            if _sort_of(right, sorts) == "cards":
                tests.append(("card", among(right, left)[1]))
        case ast.Call(ast.Attribute(table, "get"), [key, *_]):
            tests = [(_sort_of(key, sorts), _constant(table, constants))]
        case ast.Match(subject, cases):
            patterns = (each for case in cases for each in ast.walk(case.pattern))
            if _sort_of(subject, sorts) != "hand":
                tests = [
                    among(subject, *(p.value for p in patterns if isinstance(p, ast.MatchValue)))
                ]
    yield from ((sort, choices) for sort, choices in tests if sort in _POSSIBLE and choices)


def _constant(node: ast.expr, constants: dict[str, Any]) -> Any:
    """The value of a literal, a range or a name for one. Anything else gives `None`."""
    try:
        match node:
            case ast.Name(name):
                return constants.get(name)
            case ast.Call(ast.Name("range"), arguments):
                return range(*map(ast.literal_eval, arguments))[:100]
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return None


def _constants_in(tree: ast.Module) -> dict[str, Any]:
    """The module's names for literals, apart from any that it assigns again or may add to."""
    writes: defaultdict[str, int] = defaultdict(int)
    for node in ast.walk(tree):
        match node:
            case (
                ast.Name(name, ast.Store())
                | ast.arg(name)
                | ast.Subscript(ast.Name(name), _, ast.Store())
                | ast.Attribute(ast.Name(name), "add" | "append" | "extend" | "update")
            ):
                writes[name] += 1
    constants = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], value) if writes[name] == 1:
                constants[name] = _constant(value, {})
    return constants


def _sort_of(node: ast.expr, sorts: _Sorts) -> str | None:
    match node:
        case ast.Name(name):
            return sorts.get(name)
        case ast.Attribute(owner, name):
            return _ATTRIBUTES.get(_sort_of(owner, sorts) or "", {}).get(name)
        case ast.Subscript(owner, ast.Constant() | ast.UnaryOp()):
            return "card" if _sort_of(owner, sorts) == "cards" else None
    return None


def _sorts_by_function(tree: ast.Module) -> dict[ast.FunctionDef, _Sorts]:
    """For each function, the sort of each of its variables."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    known: dict[ast.FunctionDef, _Sorts] = {function: {} for function in functions}
    for _ in range(_PASSES):
        calls = [
            (node, sorts)
            for function, sorts in known.items()
            for node in _own_nodes(function)
            if isinstance(node, ast.Call)
        ]
        for function in functions:
            found: defaultdict[str, set[str | None]] = defaultdict(set)
            for name, sort in (*_passed_to(function, calls), *_assigned(function, known[function])):
                found[name].add(sort)
            known[function] = {name: each.pop() for name, each in found.items() if len(each) == 1}
    return known


def _passed_to(
    function: ast.FunctionDef, calls: list[tuple[ast.Call, _Sorts]]
) -> Iterator[tuple[str, str | None]]:
    names = [argument.arg for argument in function.args.args]
    is_method = names[:1] in (["self"], ["cls"])
    names = names[is_method:]
    if is_method and function.name in _ASKED:
        yield from zip(names, ["turn"], strict=False)
        return
    for call, sorts in calls:
        if function.name == getattr(call.func, "id", getattr(call.func, "attr", None)):
            given = dict(zip(names, call.args, strict=False))
            given |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
            yield from ((n, _sort_of(given[n], sorts) if n in given else None) for n in names)


def _assigned(function: ast.FunctionDef, sorts: _Sorts) -> Iterator[tuple[str, str | None]]:
    given: dict[ast.expr, str | None] = {}
    for node in _own_nodes(function):  # A statement comes before the names in it.
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                given |= {t: _sort_of(v, sorts) for t, v in zip(targets, values, strict=False)}
            case ast.Assign([ast.Tuple(targets)], value) if _sort_of(value, sorts) == "cards":
                given |= dict.fromkeys(targets, "card")
            case (
                ast.Assign([target], value)
                | ast.AnnAssign(target, _, ast.expr() as value)
                | ast.NamedExpr(target, value)
            ):
                given[target] = _sort_of(value, sorts)
            case ast.For(target, source) | ast.comprehension(target, source):
                given[target] = "card" if _sort_of(source, sorts) == "cards" else None
            case ast.Name(name, ast.Store()):
                yield name, given.get(node)


def _own_nodes(parent: ast.AST) -> Iterator[ast.AST]:
    """The nodes under a function, without those of the functions within it."""
    for node in ast.iter_child_nodes(parent):
        if not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef):
            yield node
            yield from _own_nodes(node)
