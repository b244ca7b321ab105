"""What a training table needs of the player that learns at it."""

from typing import Any, Protocol

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.learning.regressor.memory import Floats, Memory, Row


class Learner(Protocol):
    """The part of `RegressorPlayer` that tables use. That class describes each member."""

    rules: Rules
    seed: int
    regressor: Any
    exploration: float
    training: bool
    fitted: bool
    rounds: int
    decisions: Memory

    def play(self, turn: Turn) -> Action: ...

    def plan(self, rounds: int) -> int: ...

    def refit(self) -> None: ...

    def row(self, turn: Turn, action: Action) -> Row: ...

    def values(self, rows: Floats) -> Floats: ...
