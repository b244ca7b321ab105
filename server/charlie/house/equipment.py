"""Making one table's own plugin instances."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import SystemRandom
from typing import TypeVar

from charlie.game.errors import CharlieError
from charlie.house.errors import BadConfig
from charlie.house.live_plugins import LiveAdvisor, LiveBot, LiveSideBet
from charlie.house.settings import TableConfig
from charlie.plugin.pack import Pack
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec
from charlie.solver.cache import SolvedGame, known_game

log = logging.getLogger(__name__)

Plugin = TypeVar("Plugin")
Live = TypeVar("Live")


@dataclass(frozen=True, slots=True)
class Equipment:
    """The plugins that a table runs with."""

    pack: Pack
    bots: list[LiveBot]
    advisor: LiveAdvisor | None
    side_bets: dict[str, LiveSideBet]
    solved: SolvedGame | None


def equip(config: TableConfig, registry: Registry, *, strict: bool = False) -> Equipment:
    """A table needs its shoe. It does without any other broken plugin, unless `strict`."""
    try:
        shoe = registry.create_shoe(config.shoe)
    except CharlieError as error:
        raise BadConfig(f"table {config.id!r} has no shoe: {error}") from error

    def working(
        specs: Iterable[Spec],
        create: Callable[[Spec], Plugin],
        seat: Callable[[Plugin, str, TableConfig], Live],
    ) -> list[Live]:
        plugins = []
        for spec in specs:
            try:
                plugins.append(seat(create(spec), spec.name, config))
            except CharlieError as error:
                if strict:
                    raise
                log.warning("table %r runs without %r: %s", config.id, spec.name, error)
        return plugins

    advisors = working(filter(None, [config.advisor]), registry.create_advisor, LiveAdvisor)
    side_bets = working(config.side_bets, registry.create_side_bet, LiveSideBet)
    return Equipment(
        pack=Pack(shoe, config.rules, SystemRandom()),
        bots=working(config.bots, registry.create_bot, LiveBot),
        advisor=advisors[0] if advisors else None,
        side_bets={side_bet.name: side_bet for side_bet in side_bets},
        solved=known_game(config.rules),
    )
