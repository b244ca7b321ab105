"""numba's compiler for a game's own loops, with a disk cache that is safe to rely on."""

from charlie.blackjack.solver.compiled import compiled, piece

__all__ = ["compiled", "piece"]
