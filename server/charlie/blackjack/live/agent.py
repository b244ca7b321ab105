"""A blackjack bot or advisor at a live table, with its answers checked."""

from typing import Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Advice
from charlie.blackjack.plugins.calls import ask_action, ask_advice, ask_bet, listener_in
from charlie.core.contract import Agent
from charlie.core.events import Event
from charlie.core.money import Bet, BetLimits
from charlie.plugin.workers.isolated import Isolated


class BlackjackAgent(Agent):
    """`plugin` is a bot or an advisor, or the stand-in for one that runs in a worker."""

    def __init__(self, plugin: Any, rules: Rules, limits: BetLimits) -> None:
        self._plugin = plugin
        self._rules = rules
        self._limits = limits
        self._worker = plugin.worker if isinstance(plugin, Isolated) else None
        self._listener: Any = plugin if self._worker else listener_in(plugin)
        self.observes = self._worker.observes if self._worker else self._listener is not None

    @property
    def retired(self) -> bool:
        return bool(self._worker and self._worker.retired)

    def prepare(self) -> None:
        self._plugin.prepare(self._rules)

    def observe(self, event: Event) -> None:
        self._listener.observe(event)

    def bet(self, betting: Betting) -> Bet | None:
        return ask_bet(self._plugin, betting, self._limits)

    def move(self, turn: Turn) -> Action:
        return ask_action(self._plugin, turn)

    def advise(self, turn: Turn) -> Advice | None:
        return ask_advice(self._plugin, turn)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
