"""Charlie, a blackjack house. The names in `__all__` are public; every other module is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

from charlie.game import events
from charlie.game.actions import Action, Outcome
from charlie.game.cards import Card, parse_cards
from charlie.game.errors import CharlieError
from charlie.game.events import Event
from charlie.game.hand import Hand
from charlie.game.money import Bet
from charlie.game.rules import Rules
from charlie.game.side_bets import FinishedRound, SideBetView
from charlie.game.turn import Betting, Turn
from charlie.plugin.base import Advice, Advisor, Bot, Shoe, SideBet
from charlie.plugin.hooks import hookimpl

if TYPE_CHECKING:
    from charlie.simulator.results import Simulation
    from charlie.simulator.run import simulate

__all__ = [
    "Action",
    "Advice",
    "Advisor",
    "Bet",
    "Betting",
    "Bot",
    "Card",
    "CharlieError",
    "Event",
    "FinishedRound",
    "Hand",
    "Outcome",
    "Rules",
    "Shoe",
    "SideBet",
    "SideBetView",
    "Simulation",
    "Turn",
    "events",
    "hookimpl",
    "parse_cards",
    "simulate",
]

_LAZY = {"Simulation": "charlie.simulator.results", "simulate": "charlie.simulator.run"}

# Hidden from type checkers, which would otherwise accept any misspelled name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'charlie' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})
