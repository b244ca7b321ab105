"""Which of a notebook's statements its classes depend on. Nothing is run here."""

import ast
import symtable
from collections.abc import Iterator, Sequence
from math import inf

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# These calls look at a value, or try a bot out, and change nothing that the bot relies on.
_ONLY_LOOKING = {
    *("print", "pprint", "display", "show", "head", "tail", "describe", "info", "len", "help"),
    *("plot", "hist", "bar", "scatter", "imshow", "heatmap", "matshow", "savefig", "to_csv"),
    *("simulate", "sweep", "arena", "dump", "save"),
}
_LOOKING_MODULES = ("charlie", "plt", "sns", "px")


def needed_statements(statements: Sequence[ast.stmt]) -> tuple[set[int], set[str]]:
    """The places of the subclasses and of all that builds what they use, and the names used."""
    effects = _Effects(statements)
    changes = [effects.changed_by(statement) for statement in statements]
    waiting = [place for place, statement in enumerate(statements) if _always_runs(statement)]
    kept, needed_until = set(waiting), dict[str, float]()
    while waiting:
        place = waiting.pop()
        statement = statements[place]
        # A function reads its names when it is called, so any later change counts too.
        until = inf if isinstance(statement, _DEFINITIONS) else place
        names = _globals_in(statement)
        for name in names:
            needed_until[name] = max(until, needed_until.get(name, 0))
        for other, changed in enumerate(changes):
            if other < until and other not in kept and changed & names:
                kept.add(other)
                waiting.append(other)
    return kept, set(needed_until)


def _always_runs(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.ClassDef):
        return bool(statement.bases)
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__" or statement.names[0].name == "*"
    return isinstance(statement, ast.Expr) and ast.unparse(statement).startswith("sys.path.")


def _globals_in(statement: ast.stmt) -> set[str]:
    """The notebook's names that the statement mentions, without its functions' own variables."""
    try:
        scopes = [symtable.symtable(ast.unparse(statement), "cell", "exec")]
    except SyntaxError:
        return set()  # Compiling the statement will say what is wrong.
    names = set(scopes[0].get_identifiers())
    for scope in scopes:
        scopes += scope.get_children()
        names.update(each.get_name() for each in scope.get_symbols() if each.is_global())
    return names


class _Effects:
    """Tells which names a statement may bind, or whose values it may change."""

    def __init__(self, statements: Sequence[ast.stmt]) -> None:
        self._functions = {s.name: s for s in statements if isinstance(s, ast.FunctionDef)}
        imports = (s for s in statements if isinstance(s, ast.Import | ast.ImportFrom))
        self._fixed = {_bound_by(alias) for each in imports for alias in each.names}
        self._fixed |= {s.name for s in statements if isinstance(s, _DEFINITIONS)}

    def changed_by(self, statement: ast.stmt) -> set[str]:
        return set(self._changes(statement, set()))

    def _changes(self, node: ast.AST, called: set[str]) -> Iterator[str]:
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                yield name
                return
            case ast.ClassDef(name=name):
                yield name
                return
            case ast.Assert() | ast.Lambda():
                return
            case ast.comprehension():
                yield from self._changes(node.iter, called)
                return
            case ast.alias():
                yield _bound_by(node)
            case ast.Name() | ast.Attribute() | ast.Subscript() if type(node.ctx) is ast.Store:
                yield _root(node)
            case ast.Call(func=ast.Name(id=name)) if name in self._functions.keys() - called:
                yield from self._changes_by_calling(node, self._functions[name], called | {name})
            case ast.Expr(value=ast.Call() as call) if _name_of(call) not in _ONLY_LOOKING:
                yield from self._changes_by_statement(call)
            case ast.Call(func=ast.Attribute(attr="fit" | "train" | "learn")):
                yield from {_root(node.func)} - self._fixed
        for child in ast.iter_child_nodes(node):
            yield from self._changes(child, called)

    def _changes_by_calling(
        self, call: ast.Call, function: ast.FunctionDef, called: set[str]
    ) -> set[str]:
        """The globals that one of the notebook's functions changes, and the arguments."""
        changed = {name for each in function.body for name in self._changes(each, called)}
        parameters = (each.arg for each in function.args.args)
        given = dict(zip(parameters, call.args, strict=False))
        given |= {each.arg: each.value for each in call.keywords if each.arg}
        arguments = {_root(value) for name, value in given.items() if name in changed}
        return (changed & _globals_in(function)) | (arguments - self._fixed)

    def _changes_by_statement(self, call: ast.Call) -> set[str]:
        """A call whose result is unused is there to change its object, or else its argument."""
        name, owner = _name_of(call), _root(call.func)
        if name == "seed":
            return {owner}
        if owner in _LOOKING_MODULES or owner in self._functions:
            return set()  # The body of one of the notebook's functions tells more.
        if owner == name or owner in self._fixed:
            return {_root(each) for each in call.args[:1]} - self._fixed
        return {owner} - self._fixed


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _root(node: ast.AST) -> str:
    """The name that an expression such as `table[16].plays` starts with, if any."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _name_of(call: ast.Call) -> str:
    return call.func.attr if isinstance(call.func, ast.Attribute) else _root(call.func)
