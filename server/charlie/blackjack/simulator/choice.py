"""Which engine plays a table, and why."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.simulator.playbooks import playbook_gap
from charlie.blackjack.simulator.seats import SeatedBot
from charlie.blackjack.simulator.setup import RunPlugins, Setup, label_of, spec_of
from charlie.blackjack.strategy.playbook import Playbook
from charlie.core.errors import CharlieError, unknown

if TYPE_CHECKING:
    from charlie.blackjack.kernel.table import KernelTable

ENGINES = ("auto", "events", "fast")


@dataclass(frozen=True, slots=True)
class Compiled:
    """A table that is ready for the kernel. A continuous shoe is a penetration of 0 in `rules`."""

    rules: Rules
    playbooks: tuple[Playbook, ...]
    table: "KernelTable"


@dataclass(frozen=True, slots=True)
class Choice:
    """The engine that will play, and the reason to give for it."""

    reason: str
    compiled: Compiled | None = None

    @property
    def engine(self) -> str:
        return "fast" if self.compiled else "events"


def choose_engine(
    wanted: str, setup: Setup, bots: list[SeatedBot], run_plugins: RunPlugins, narrated: bool
) -> Choice:
    """The kernel if it is wanted and able, else the event engine. `fast` raises instead."""
    if wanted not in ENGINES:
        raise CharlieError(unknown("engine", wanted, ENGINES))
    if wanted == "events":
        return Choice("it was asked for")
    found = "only the event engine narrates" if narrated else _compile(setup, bots, run_plugins)
    if isinstance(found, Compiled):
        return Choice("it was asked for" if wanted == "fast" else "every bot has a playbook", found)
    if wanted == "fast":
        raise CharlieError(f"the fast engine cannot play this table: {found}")
    return Choice(found)


def _compile(setup: Setup, bots: list[SeatedBot], run_plugins: RunPlugins) -> Compiled | str:
    """The table on the kernel, or what stands in the way."""
    shoe = spec_of(setup.shoe)
    if not shoe or shoe.options or shoe.is_python_file or shoe.name not in _KERNEL_SHOES:
        run_plugins.make(Kind.SHOE, setup.shoe)  # A mistyped name is an error, not an obstacle.
        return f"the shoe {label_of(setup.shoe)!r} is a custom one"
    if setup.side_bets:
        return "the table has side bets"
    playbooks = []
    for each in bots:
        if gap := playbook_gap(each.bot):
            return f"the bot {each.label!r} {gap}"
        if each.playbook is None:
            return f"the bot {each.label!r} has no playbook for this table"
        playbooks.append(each.playbook)

    from charlie.blackjack.kernel.table import KernelTable, kernel_obstacle

    for each, playbook in zip(bots, playbooks, strict=True):
        if obstacle := kernel_obstacle(playbook):
            return f"the playbook of the bot {each.label!r} cannot be compiled: {obstacle}"
    rules = setup.rules.replace(**_KERNEL_SHOES[shoe.name])
    return Compiled(rules, tuple(playbooks), KernelTable(rules, playbooks, setup.min_bet))


_KERNEL_SHOES: dict[str, dict[str, float]] = {"standard": {}, "continuous": {"penetration": 0}}
