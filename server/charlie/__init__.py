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
from charlie.plugin.playbook_bot import PlaybookBot
from charlie.strategy.chart import Chart
from charlie.strategy.playbook import Count, Playbook

if TYPE_CHECKING:
    from charlie.learning.regressor.player import RegressorPlayer
    from charlie.learning.regressor.table import LearningTable
    from charlie.simulator.results import Simulation
    from charlie.simulator.run import simulate
    from charlie.solver.api import (
        score_chart,
        solve_chart,
        solve_dealer,
        solve_edge,
        solve_graph,
        solve_hand,
    )
    from charlie.strategy.chart_files import read_chart, write_chart

__all__ = [
    "Action",
    "Advice",
    "Advisor",
    "Bet",
    "Betting",
    "Bot",
    "Card",
    "CharlieError",
    "Chart",
    "Count",
    "Event",
    "FinishedRound",
    "Hand",
    "LearningTable",
    "Outcome",
    "Playbook",
    "PlaybookBot",
    "RegressorPlayer",
    "Rules",
    "Shoe",
    "SideBet",
    "SideBetView",
    "Simulation",
    "Turn",
    "events",
    "hookimpl",
    "parse_cards",
    "read_chart",
    "score_chart",
    "simulate",
    "solve_chart",
    "solve_dealer",
    "solve_edge",
    "solve_graph",
    "solve_hand",
    "write_chart",
]

_LAZY = {
    "LearningTable": "charlie.learning.regressor.table",
    "RegressorPlayer": "charlie.learning.regressor.player",
    "Simulation": "charlie.simulator.results",
    "read_chart": "charlie.strategy.chart_files",
    "score_chart": "charlie.solver.api",
    "simulate": "charlie.simulator.run",
    "solve_chart": "charlie.solver.api",
    "solve_dealer": "charlie.solver.api",
    "solve_edge": "charlie.solver.api",
    "solve_graph": "charlie.solver.api",
    "solve_hand": "charlie.solver.api",
    "write_chart": "charlie.strategy.chart_files",
}

# Hidden from type checkers, which would otherwise accept any misspelled name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'charlie' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})
