"""No-limit Texas hold'em. The names in `__all__` are public; `docs/holdem.md` is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING

from charlie import hookimpl

if TYPE_CHECKING:
    from charlie_holdem.cards import DECK
    from charlie_holdem.game import Holdem
    from charlie_holdem.learning.learner import Learner
    from charlie_holdem.learning.running import run
    from charlie_holdem.learning.strong_learner import StrongLearner
    from charlie_holdem.odds import equity
    from charlie_holdem.turn import Bot, Turn

__all__ = ["DECK", "Bot", "Holdem", "Learner", "StrongLearner", "Turn", "equity", "run"]

# Every command loads this module for its hook, so the rest waits until it is used.
_MODULES = {
    "DECK": "cards",
    "Holdem": "game",
    "Learner": "learning.learner",
    "StrongLearner": "learning.strong_learner",
    "run": "learning.running",
    "equity": "odds",
    "Bot": "turn",
    "Turn": "turn",
}


@hookimpl
def charlie_games() -> dict[str, str]:
    return {"holdem": "charlie_holdem.game:Holdem"}


# Hidden from type checkers, which would otherwise accept any misspelled name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
