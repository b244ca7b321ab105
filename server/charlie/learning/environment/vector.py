"""The vector environment's entry point. Users' stored Gymnasium specs name it, so it stays."""

from charlie.blackjack.learning.environment.vector import CharlieVectorEnv

__all__ = ["CharlieVectorEnv"]
