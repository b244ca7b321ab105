"""Making a table's plugins: those of Charlie and of the game here, and all others in workers."""

import logging
from collections.abc import Callable
from typing import Any

from charlie.core.contract import Agent, PluginKind
from charlie.core.match_table import GameBotKind, MatchBot, MatchGame
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec
from charlie.plugin.workers.game_bots import IsolatedGameBot
from charlie.plugin.workers.isolated import Isolated
from charlie.plugin.workers.supervisor import Worker, WorkerLimits

log = logging.getLogger(__name__)


class PluginMaker:
    """The source of one table's plugins. Its methods block.

    Without `limits` every plugin runs in this process. A `strict` table needs all of its plugins.
    `on_output` is given what a worker prints, which is otherwise logged. `seed` starts the
    randomness of a game's bot in a worker.
    """

    def __init__(
        self,
        registry: Registry,
        limits: WorkerLimits | None = None,
        table_id: str = "",
        *,
        strict: bool = True,
        on_output: Callable[[str], object] | None = None,
        seed: str | None = None,
    ) -> None:
        self.table_id = table_id
        self._registry = registry
        self._limits = limits
        self._strict = strict
        self._on_output = on_output
        self._seed = seed

    def make(self, kind: PluginKind, spec: Spec, context: object, proxy: type[Isolated]) -> Any:
        if worker := self._worker_for(kind, spec, context, proxy):
            return proxy(worker)
        return self._registry.create(kind, spec)

    def game_bot(self, game: MatchGame, spec: Spec) -> Agent:
        kind = GameBotKind(game)
        if worker := self._worker_for(kind, spec, game, IsolatedGameBot):
            return IsolatedGameBot(game, worker, self._seed)
        return MatchBot(game, self._registry.create(kind, spec))

    def do_without(self, spec: Spec, error: Exception) -> None:
        if self._strict:
            raise error
        log.warning("table %r runs without %r: %s", self.table_id, str(spec), error)

    def _worker_for(
        self, kind: PluginKind, spec: Spec, context: object, proxy: type[Isolated]
    ) -> Worker | None:
        if self._limits is None or self._registry.is_bundled(kind, spec):
            return None

        def show(output: str) -> None:
            if output.strip():
                name = spec.public_name
                log.warning("%s %r at table %r printed %r", kind.noun, name, self.table_id, output)

        on_output = self._on_output or show
        return Worker(proxy.host, kind, spec, context, self._limits, on_output, proxy.retires)
