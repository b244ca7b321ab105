"""Two-player Briscola. The names in `__all__` are public, and `docs/briscola.md` is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING

from charlie import hookimpl

if TYPE_CHECKING:
    from charlie_briscola.cards import DECK, Card
    from charlie_briscola.data_frame import simulate
    from charlie_briscola.game import Briscola
    from charlie_briscola.turn import Bot, Turn

__all__ = ["DECK", "Bot", "Briscola", "Card", "Turn", "simulate"]

# Every command loads this module for its hook, so the rest waits until it is used.
_MODULES = {
    "DECK": "cards",
    "Card": "cards",
    "Briscola": "game",
    "Bot": "turn",
    "Turn": "turn",
    "simulate": "data_frame",
}


@hookimpl
def charlie_games() -> dict[str, str]:
    return {"briscola": "charlie_briscola.game:Briscola"}


# Hidden from type checkers, which would otherwise accept any misspelled name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
