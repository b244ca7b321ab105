"""Which engine plays a table, and why."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from charlie.game.errors import CharlieError, unknown
from charlie.game.rules import Rules
from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.plugin.kinds import Kind
from charlie.plugin.tracebacks import describe_with_line
from charlie.simulator.engine import PluginFailed
from charlie.simulator.playbooks import ask_playbook, playbook_gap
from charlie.simulator.setup import Setup, Workshop, label_of, spec_of
from charlie.strategy.playbook import Playbook

if TYPE_CHECKING:
    from charlie.simulator.kernel.table import KernelTable

ENGINES = ("auto", "events", "fast")


@dataclass(frozen=True, slots=True)
class Compiled:
    """A table on the kernel. `rules` has the shoe folded into its penetration."""

    rules: Rules
    playbooks: tuple[Playbook, ...]
    table: "KernelTable"


@dataclass(frozen=True, slots=True)
class Choice:
    reason: str
    compiled: Compiled | None = None

    @property
    def engine(self) -> str:
        return "fast" if self.compiled else "events"


def choose_engine(wanted: str, setup: Setup, workshop: Workshop, narrated: bool) -> Choice:
    """The kernel if it is wanted and able, else the event engine. `fast` raises instead."""
    if wanted not in ENGINES:
        raise CharlieError(unknown("engine", wanted, ENGINES))
    if wanted == "events":
        return Choice("it was asked for")
    found = "only the event engine narrates" if narrated else _compile(setup, workshop)
    if isinstance(found, Compiled):
        return Choice("it was asked for" if wanted == "fast" else "every bot has a playbook", found)
    if wanted == "fast":
        raise CharlieError(f"the fast engine cannot play this table: {found}")
    return Choice(found)


def _compile(setup: Setup, workshop: Workshop) -> Compiled | str:
    """The table on the kernel, or what stands in the way."""
    bots = [(f"the bot {label_of(s)!r}", workshop.make(Kind.BOT, s)) for s in setup.bots]
    shoe = spec_of(setup.shoe)
    if not shoe or shoe.options or shoe.is_python_file or shoe.name not in _KERNEL_SHOES:
        workshop.make(Kind.SHOE, setup.shoe)  # A mistyped name is an error, not an obstacle.
        return f"the shoe {label_of(setup.shoe)!r} is a custom one"
    if setup.side_bets:
        return "the table has side bets"
    for who, bot in bots:
        if gap := playbook_gap(bot):
            return f"{who} {gap}"
    playbooks = []
    for who, bot in bots:
        try:
            workshop.prepare(bot, setup.rules)
            playbook = ask_playbook(bot, setup)
        except PLUGIN_FAULTS as error:
            raise PluginFailed(f"{who} failed, preparing: {describe_with_line(error)}") from error
        if playbook is None:
            return f"{who} has no playbook for this table"
        playbooks.append(playbook)

    from charlie.simulator.kernel.table import KernelTable, kernel_obstacle

    for (who, _), playbook in zip(bots, playbooks, strict=True):
        if obstacle := kernel_obstacle(playbook):
            return f"the playbook of {who} cannot be compiled: {obstacle}"
    rules = setup.rules.replace(**_KERNEL_SHOES[shoe.name])
    return Compiled(rules, tuple(playbooks), KernelTable(rules, playbooks, setup.min_bet))


_KERNEL_SHOES: dict[str, dict[str, float]] = {"standard": {}, "continuous": {"penetration": 0}}
