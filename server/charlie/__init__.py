"""Charlie, a blackjack house. The names in `__all__` are public; every other module is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

from charlie.blackjack.game import events
from charlie.blackjack.game.actions import Action, Outcome
from charlie.blackjack.game.cards import Card, parse_cards
from charlie.blackjack.game.events import Event
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.side_bets import FinishedRound, SideBetView
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Advice, Advisor, Bot, Shoe, SideBet
from charlie.blackjack.plugins.playbook_bot import PlaybookBot
from charlie.blackjack.strategy.chart import Chart
from charlie.blackjack.strategy.counts import Count
from charlie.blackjack.strategy.playbook import Playbook
from charlie.core.errors import CharlieError
from charlie.core.money import Bet
from charlie.plugin.hooks import hookimpl

if TYPE_CHECKING:
    from charlie.blackjack.analysis.pricing import price
    from charlie.blackjack.analysis.results import Simulation
    from charlie.blackjack.arena.api import arena
    from charlie.blackjack.arena.outcomes import Arena
    from charlie.blackjack.learning.regressor.player import RegressorPlayer
    from charlie.blackjack.learning.regressor.table import LearningTable
    from charlie.blackjack.simulator.run import simulate
    from charlie.blackjack.simulator.sweep import sweep
    from charlie.blackjack.solver.api import (
        score_chart,
        solve_chart,
        solve_dealer,
        solve_edge,
        solve_graph,
        solve_hand,
    )
    from charlie.blackjack.strategy.chart_files import read_chart, write_chart

__all__ = [
    "Action",
    "Advice",
    "Advisor",
    "Arena",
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
    "arena",
    "events",
    "hookimpl",
    "parse_cards",
    "price",
    "read_chart",
    "score_chart",
    "simulate",
    "solve_chart",
    "solve_dealer",
    "solve_edge",
    "solve_graph",
    "solve_hand",
    "sweep",
    "write_chart",
]

_LAZY = {
    "Arena": "charlie.blackjack.arena.outcomes",
    "LearningTable": "charlie.blackjack.learning.regressor.table",
    "RegressorPlayer": "charlie.blackjack.learning.regressor.player",
    "Simulation": "charlie.blackjack.analysis.results",
    "arena": "charlie.blackjack.arena.api",
    "price": "charlie.blackjack.analysis.pricing",
    "read_chart": "charlie.blackjack.strategy.chart_files",
    "score_chart": "charlie.blackjack.solver.api",
    "simulate": "charlie.blackjack.simulator.run",
    "solve_chart": "charlie.blackjack.solver.api",
    "solve_dealer": "charlie.blackjack.solver.api",
    "solve_edge": "charlie.blackjack.solver.api",
    "solve_graph": "charlie.blackjack.solver.api",
    "solve_hand": "charlie.blackjack.solver.api",
    "sweep": "charlie.blackjack.simulator.sweep",
    "write_chart": "charlie.blackjack.strategy.chart_files",
}

# Hidden from type checkers, which would otherwise accept any misspelled name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'charlie' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})
