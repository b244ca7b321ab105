"""Making one live table's game, bots and advisor. Making them blocks."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from random import Random, SystemRandom
from typing import TypeVar

from charlie.core.contract import Agent
from charlie.core.errors import CharlieError
from charlie.core.money import Bet
from charlie.house.settings import Limits, TableConfig
from charlie.house.tables.live_plugins import LiveAgent
from charlie.house.tables.reloading_agent import ReloadingAgent
from charlie.plugin.maker import PluginMaker
from charlie.plugin.registry import Registry
from charlie.plugin.reloading import Reloader, ReplacesPlugins
from charlie.plugin.sources import main_files
from charlie.plugin.specs import Spec
from charlie.plugin.workers.supervisor import WorkerLimits

log = logging.getLogger(__name__)

T = TypeVar("T")

# A worker gives up a little before the table does, so that it can say where the plugin was.
_SHARE_OF_THE_TURN = 0.8


class TablePlugins:
    """A table's game, bots and advisor. It opens without a broken one unless it is `strict`."""

    def __init__(
        self, config: TableConfig, registry: Registry, limits: Limits, *, strict: bool = False
    ) -> None:
        seconds = min(limits.plugin_seconds, config.turn_seconds * _SHARE_OF_THE_TURN)
        worker_limits = WorkerLimits(seconds, limits.plugin_megabytes)
        self._config = config
        self._registry = registry
        # Every entrant of a tournament must meet the same code.
        self.reloads = registry.reloads and not config.tournament
        self._maker = PluginMaker(registry, worker_limits, config.id, strict=strict)
        # An entrant's table seeds its generator, so that every entrant gets the same cards.
        self.random = Random() if config.tournament else SystemRandom()
        self.game = config.game.open_table(self._maker, self.random)
        self._game_reloaders: list[Reloader[None]] = []
        if isinstance(self.game, ReplacesPlugins):
            for spec in self.game.replaceable_plugins():
                if reloader := self._reloader_of(spec, self.game.replace_plugin):
                    self._game_reloaders.append(reloader)
        self.bots: list[LiveAgent] = []
        self.advisor: LiveAgent | None = None
        try:
            for spec in config.bots:
                if bot := self._unless_broken("bot", self.game.make_bot, spec):
                    self.bots.append(bot)
            if config.advisor:
                self.advisor = self._unless_broken(
                    "advisor", self.game.make_advisor, config.advisor
                )
        except CharlieError:
            self.close()
            raise

    def another_bot(self, spec: Spec) -> LiveAgent:
        """A bot for a person's seat, which the caller closes. Raises if it cannot be made."""
        return LiveAgent(self.game.make_bot(spec), "bot", spec.public_name, self._config)

    async def reload(self) -> None:
        """Make again each plugin whose files were edited. No round may be in play."""
        for agent in filter(None, (*self.bots, self.advisor)):
            await agent.reload()
        for reloader in self._game_reloaders:
            await asyncio.to_thread(reloader.newer)

    def close(self) -> None:
        for agent in filter(None, (*self.bots, self.advisor)):
            agent.close()
        self.game.close()

    def _unless_broken(
        self, role: str, make: Callable[[Spec], Agent], spec: Spec
    ) -> LiveAgent | None:
        reloader, agent = self._reloader_of(spec, make), None
        try:
            agent = make(spec)
        except CharlieError as error:
            self._maker.do_without(spec, error)
        if reloader:
            # A game between players cannot be dealt without each of them.
            idle_bet = None if self._config.game.banked else Bet(self.game.limits.max_bet)
            note = f"{spec} has failed too often, and waits for an edit."
            agent = ReloadingAgent(agent, reloader, idle_bet, partial(self._say, note))
        return LiveAgent(agent, role, spec.public_name, self._config) if agent else None

    def _reloader_of(self, spec: Spec, make: Callable[[Spec], T]) -> Reloader[T] | None:
        files = main_files(self._registry, spec) if self.reloads else []
        return Reloader(str(spec), files, partial(make, spec), self._say) if files else None

    def _say(self, text: str) -> None:
        log.warning("table %r: %s", self._config.id, text)
