"""Solved games, from the shipped file, the user's cache folder or, last, the solver.

Importing this does not load numba. Running it with `python -m` rewrites the shipped file.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from charlie.blackjack.game.rules import PRESETS, RULE_KEYS, Rules
from charlie.blackjack.strategy.chart import Chart
from charlie.core.errors import CharlieError
from charlie.files.atomic import write_atomically

# Raise it when the solver's answers or this format change; older entries are then solved again.
VERSION = 1
# The names of cache files that the first release wrote depend on this many rules.
_FIRST_RELEASE_KEYS = 14
SHIPPED = Path(__file__).with_name("presets.json")


@dataclass(frozen=True, slots=True)
class SolvedGame:
    """The best chart, and the EV of a round off the top with composition-dependent play."""

    chart: Chart
    edge: float


@lru_cache(maxsize=256)
def solved_game(rules: Rules) -> SolvedGame:
    if game := known_game(rules):
        return game
    entry = _solve(rules)
    with suppress(OSError, CharlieError):
        path = _cache_file(rules)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, json.dumps(entry).encode())
    return _game(entry)


def known_game(rules: Rules) -> SolvedGame | None:
    """The solved game, if it can be had without solving."""
    if game := _shipped().get(_key(rules)):
        return game
    # A damaged entry is as good as none.
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        return _game(json.loads(_cache_file(rules).read_bytes()))
    return None


def solve_presets() -> dict[str, Any]:
    games = {name: _solve(Rules.preset(name)) for name in PRESETS}
    return {"version": VERSION, "games": games}


def _solve(rules: Rules) -> dict[str, Any]:
    from charlie.blackjack.solver.api import solve_chart, solve_edge

    return {"edge": solve_edge(rules), "chart": solve_chart(rules).to_dict()}


def _game(entry: dict[str, Any]) -> SolvedGame:
    return SolvedGame(Chart.from_dict(entry["chart"]), float(entry["edge"]))


@cache
def _shipped() -> dict[str, SolvedGame]:
    games = json.loads(SHIPPED.read_bytes())["games"]
    return {_key(Rules.preset(name)): _game(entry) for name, entry in games.items()}


def _key(rules: Rules) -> str:
    """The rules that bear on a solution. Later rules are named only where they are in force."""
    rules = rules.replace(penetration=0, insurance=True)
    named = {*RULE_KEYS[:_FIRST_RELEASE_KEYS], *rules.changes()}
    return json.dumps({key: value for key, value in rules.to_dict().items() if key in named})


def _cache_file(rules: Rules) -> Path:
    name = hashlib.sha256(_key(rules).encode()).hexdigest()[:24]
    return user_cache_path("charlie", appauthor=False) / f"charts-{VERSION}" / f"{name}.json"


if __name__ == "__main__":
    SHIPPED.write_text(json.dumps(solve_presets(), separators=(",", ":")) + "\n")
