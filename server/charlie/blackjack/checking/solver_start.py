"""Keeping the time that Charlie's solver takes to start off a plugin's clock."""

import sys
from collections.abc import Callable

_COMPILER = "charlie.blackjack.solver.compiled"


class SolverWatch:
    """An import hook that calls `on_import` when the solver begins to load. It finds nothing."""

    def __init__(self, on_import: Callable[[], object]) -> None:
        self._on_import = on_import
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == _COMPILER:
            self._on_import()


def compile_solver() -> None:
    """Run each of the solver's compiled functions once."""
    from charlie.blackjack.solver.api import solve_dealer, solve_hand

    solve_hand("8 8", "T")
    solve_dealer(upcard="T")
