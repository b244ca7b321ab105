"""Making one table's own plugin instances."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from charlie.blackjack.live.commitments import CommittedPack
from charlie.blackjack.plugins.proxies import PROXIES, Isolated
from charlie.blackjack.solver.cache import SolvedGame, known_game
from charlie.core.errors import CharlieError
from charlie.house.errors import BadConfig
from charlie.house.randomness import BufferedSystemRandom
from charlie.house.settings import Limits, TableConfig
from charlie.house.tables.live_plugins import LiveAdvisor, LiveBot, LiveSideBet
from charlie.plugin.registry import Kind, Registry
from charlie.plugin.specs import Spec
from charlie.plugin.workers.supervisor import Worker, WorkerLimits

log = logging.getLogger(__name__)

Live = TypeVar("Live", LiveBot, LiveAdvisor, LiveSideBet)

# A worker gives up a little before the table does, so that it can say where the plugin was.
_SHARE_OF_THE_TURN = 0.8


@dataclass(frozen=True, slots=True)
class TablePlugins:
    """The plugins that a table runs with. `shoe_worker` is set if drawing a card can block."""

    pack: CommittedPack
    shoe_worker: Worker | None
    bots: list[LiveBot]
    advisors: list[LiveAdvisor]
    side_bets: dict[str, LiveSideBet]
    solved: SolvedGame | None

    @property
    def advisor(self) -> LiveAdvisor | None:
        return self.advisors[0] if self.advisors else None

    def close(self) -> None:
        for each in (*self.bots, *self.advisors, *self.side_bets.values()):
            each.close()
        if self.shoe_worker:
            self.shoe_worker.close()


class PluginMaker:
    """Makes bundled plugins here, and all others in workers. Its methods block."""

    def __init__(self, registry: Registry, limits: Limits) -> None:
        self._registry = registry
        self._limits = limits

    def equip(self, table: TableConfig, *, strict: bool = False) -> TablePlugins:
        """A table needs its shoe. It does without any other broken plugin, unless `strict`."""
        try:
            shoe = self._make(Kind.SHOE, table.shoe, table)
        except CharlieError as error:
            raise BadConfig(f"table {table.id!r} has no shoe: {error}") from error
        pack = CommittedPack(shoe, table.rules, BufferedSystemRandom())
        worker = shoe.worker if isinstance(shoe, Isolated) else None
        plugins = TablePlugins(pack, worker, [], [], {}, known_game(table.rules))

        def working(
            kind: Kind, specs: Iterable[Spec], seat: Callable[[Any, str, TableConfig], Live]
        ) -> Iterable[Live]:
            for spec in specs:
                try:
                    yield seat(self._make(kind, spec, table), _name_of(spec), table)
                except CharlieError as error:
                    if strict:
                        plugins.close()
                        raise
                    log.warning("table %r runs without %r: %s", table.id, str(spec), error)

        plugins.bots.extend(working(Kind.BOT, table.bots, LiveBot))
        plugins.advisors.extend(working(Kind.ADVISOR, filter(None, [table.advisor]), LiveAdvisor))
        for side_bet in working(Kind.SIDE_BET, table.side_bets, LiveSideBet):
            plugins.side_bets[side_bet.name] = side_bet
        return plugins

    def bot(self, spec: Spec, table: TableConfig) -> LiveBot:
        return LiveBot(self._make(Kind.BOT, spec, table), _name_of(spec), table)

    def _make(self, kind: Kind, spec: Spec, table: TableConfig) -> Any:
        registry = self._registry
        if registry.is_bundled(kind, spec):
            return (
                registry.create_advisor(spec)
                if kind is Kind.ADVISOR
                else registry.create(kind, spec)
            )

        def show(output: str) -> None:
            if output.strip():
                log.warning(
                    "%s %r at table %r printed %r", kind.noun, _name_of(spec), table.id, output
                )

        seconds = min(self._limits.plugin_seconds, table.turn_seconds * _SHARE_OF_THE_TURN)
        limits = WorkerLimits(seconds, self._limits.plugin_megabytes)
        return PROXIES[kind](Worker(kind, spec, table.rules, limits, show))


def _name_of(spec: Spec) -> str:
    """What players see, which is never a path on this machine."""
    return spec.path.stem if spec.path and not (spec.is_python_file and spec.name) else spec.name
