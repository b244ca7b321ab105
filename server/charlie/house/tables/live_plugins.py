"""Plugins at a live table, where a fault costs the plugin its say and harms nobody else."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from urllib.parse import quote

from charlie.blackjack.game.actions import Action, silent_action
from charlie.blackjack.game.events import Event
from charlie.blackjack.game.side_bets import STAKE_RETURNED, FinishedRound, SideBetResult
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Advice, Advisor, Bot, SideBet, overrides
from charlie.blackjack.plugins.calls import (
    BotAsAdvisor,
    ask_action,
    ask_advice,
    ask_bet,
    judge_side_bet,
)
from charlie.blackjack.plugins.proxies import Isolated, IsolatedAdvisor, IsolatedBot
from charlie.core.money import Bet, BetLimits
from charlie.house.settings import TableConfig
from charlie.house.tables.plugin_thread import PluginThread
from charlie.protocol.messages import PaytableLine, SideBetInfo


class _LivePlugin:
    def __init__(self, kind: str, name: str, table: TableConfig, plugin: object) -> None:
        self.name = name
        self._worker = plugin.worker if isinstance(plugin, Isolated) else None
        self._seconds = table.turn_seconds
        self._thread = PluginThread(f"{kind} {name!r} at table {table.id!r}")

    @property
    def retired(self) -> bool:
        return bool(self._worker and self._worker.retired)

    def close(self) -> None:
        if self._worker:
            self._worker.close()


class _Decider(_LivePlugin):
    def __init__(self, kind: str, name: str, table: TableConfig, plugin: Bot | Advisor) -> None:
        super().__init__(kind, name, table, plugin)
        self._thread.tell(partial(plugin.prepare, table.rules))
        self.random = Random(secrets.randbits(64))
        self._observe = _observe_of(plugin)

    def observe(self, events: Sequence[Event]) -> None:
        if self._observe:
            for event in events:
                self._thread.tell(partial(self._observe, event))


def _observe_of(plugin: Bot | Advisor) -> Callable[[Event], None] | None:
    """The plugin's `observe`, if it has one that does anything."""
    if isinstance(plugin, IsolatedBot | IsolatedAdvisor):
        return plugin.observe if plugin.worker.observes else None
    bot = plugin.bot if isinstance(plugin, BotAsAdvisor) else plugin
    return bot.observe if isinstance(bot, Bot) and overrides(bot, "observe") else None


class LiveBot(_Decider):
    """A bot that sits out or stands when it fails."""

    def __init__(self, bot: Bot, name: str, table: TableConfig) -> None:
        super().__init__("bot", name, table, bot)
        self._bot = bot

    async def bet(self, betting: Betting, limits: BetLimits) -> Bet | None:
        call = partial(ask_bet, self._bot, betting, limits)
        return await self._thread.ask(call, None, self._seconds)

    async def decide(self, turn: Turn) -> Action:
        call = partial(ask_action, self._bot, turn)
        return await self._thread.ask(call, silent_action(turn.actions), self._seconds)


class LiveAdvisor(_Decider):
    """An advisor that has no advice when it fails."""

    def __init__(self, advisor: Advisor, name: str, table: TableConfig) -> None:
        super().__init__("advisor", name, table, advisor)
        self._advisor = advisor

    async def advise(self, turn: Turn) -> Advice | None:
        return await self._thread.ask(partial(ask_advice, self._advisor, turn), None, self._seconds)


class LiveSideBet(_LivePlugin):
    """A side bet that returns the stake when it fails."""

    def __init__(self, side_bet: SideBet, name: str, table: TableConfig) -> None:
        super().__init__("side bet", name, table, side_bet)
        self.info = side_bet_info(name, side_bet)
        self.module = side_bet.view.module
        if self.module:
            self.info.module = f"/api/v1/tables/{table.id}/side-bets/{quote(name, safe='')}/view.js"
        self._side_bet = side_bet

    async def judge(self, round_: FinishedRound, chips: int) -> SideBetResult:
        call = partial(judge_side_bet, self._side_bet, round_, chips)
        return await self._thread.ask(call, STAKE_RETURNED, self._seconds)


def side_bet_info(name: str, side_bet: SideBet) -> SideBetInfo:
    view = side_bet.view
    paytable = [PaytableLine(line, pays) for line, pays in view.paytable.items()]
    return SideBetInfo(name, view.label, view.description, paytable)
