"""Finding where a bot's decisions draw on a global generator, which `--seed` does not reach."""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from charlie.plugin.sources import parsed

_DECIDING = ("play", "insure", "bet", "advise")
# The functions of both modules that draw. Their classes make generators of the bot's own.
_DRAWS = re.compile(r"(numpy\.)?random\.(?!default_rng$|seed$|[gs]et_?state$)[a-z_]+")


def global_random_uses(files: Sequence[Path]) -> Iterator[str]:
    """A message for each such call in a deciding method, or in a function that one leads to."""
    functions = [
        (file, imports, node)
        for file, tree in zip(files, map(parsed, files), strict=True)
        for imports in [dict(_imports_in(tree))]
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
    ]
    reached = list(_DECIDING)
    for name in reached:  # The list grows as it is read.
        for file, imports, function in (each for each in functions if each[2].name == name):
            own = _variables_of(function)
            for call in (node for node in ast.walk(function) if isinstance(node, ast.Call)):
                written = ast.unparse(call.func)
                first, dot, rest = written.partition(".")
                if first not in own and _DRAWS.fullmatch(imports.get(first, "") + dot + rest):
                    yield (
                        f"`{written}` ({file.name}, line {call.lineno}) draws on the global "
                        "`random`, so --seed cannot repeat a run. Use `turn.random`, as in "
                        "`turn.random.choice(...)`"
                    )
                elif (called := written.rpartition(".")[2]) not in reached:
                    reached.append(called)


def _imports_in(tree: ast.Module) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, and the full name of what it stands for."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                package = alias.name.partition(".")[0]
                yield (alias.asname, alias.name) if alias.asname else (package, package)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from ((a.asname or a.name, f"{node.module}.{a.name}") for a in node.names)


def _variables_of(function: ast.FunctionDef) -> set[str]:
    nodes = list(ast.walk(function))
    assigned = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return assigned | {node.arg for node in nodes if isinstance(node, ast.arg)}
