"""The bots that play as a saved learner does, without scikit-learn.

A lobby lists them, so NumPy, numba and the weights are loaded only once one is to play.
"""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from charlie.games import Move
from charlie_holdem.turn import Bot, Turn

if TYPE_CHECKING:
    from charlie_holdem.learning.learner import Learner

SHIPPED = Path(__file__).with_name("data") / "regressor.safetensors"


class RegressorBot(Bot):
    """Learned by playing which action wins the most chips."""

    @cached_property
    def _learner(self) -> "Learner":
        return _loaded(SHIPPED)

    def prepare(self, settings: Any) -> None:
        self._learner.prepare(settings)

    def play(self, turn: Turn) -> Move:
        return self._learner.play(turn)


class SavedPlayer(RegressorBot):
    """A player from `charlie train`, or from `Learner.save`."""

    def __init__(self, path: Path) -> None:
        self._learner = _loaded(path)


def _loaded(path: Path) -> "Learner":
    from charlie_holdem.learning import player_files
    from charlie_holdem.learning.learner import Learner
    from charlie_holdem.learning.strong_learner import StrongLearner

    saved = player_files.read(path)
    return (Learner if saved.class_name == Learner.__name__ else StrongLearner)._from(saved)
