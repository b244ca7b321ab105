"""Making one live table's game, bots and advisor. All of it blocks."""

from collections.abc import Callable
from random import Random, SystemRandom

from charlie.core.contract import Agent
from charlie.core.errors import CharlieError
from charlie.house.settings import Limits, TableConfig
from charlie.house.tables.live_plugins import LiveAgent
from charlie.plugin.maker import PluginMaker
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec
from charlie.plugin.workers.supervisor import WorkerLimits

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
        self._maker = PluginMaker(registry, worker_limits, config.id, strict=strict)
        # An entrant's table seeds its generator, so that every entrant gets the same cards.
        self.random = Random() if config.tournament else SystemRandom()
        self.game = config.game.open_table(self._maker, self.random)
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

    def close(self) -> None:
        for agent in filter(None, (*self.bots, self.advisor)):
            agent.close()
        self.game.close()

    def _unless_broken(
        self, role: str, make: Callable[[Spec], Agent], spec: Spec
    ) -> LiveAgent | None:
        try:
            return LiveAgent(make(spec), role, spec.public_name, self._config)
        except CharlieError as error:
            self._maker.do_without(spec, error)
            return None
