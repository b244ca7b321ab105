"""Which engine plays a table, and why."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.base import SideBet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.simulator.playbooks import playbook_gap
from charlie.blackjack.simulator.seats import SeatedBot
from charlie.blackjack.simulator.setup import RunPlugins, Setup, SideBets, label_of, spec_of
from charlie.blackjack.strategy.playbook import Playbook
from charlie.core.errors import CharlieError, unknown
from charlie.plugin.errors import PLUGIN_FAULTS

if TYPE_CHECKING:
    from charlie.blackjack.kernel.table import KernelTable
    from charlie.blackjack.plugins.first_cards import FirstCardsTable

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
    if (shoe := fair_shoe_name(setup)) is None:
        run_plugins.make(Kind.SHOE, setup.shoe)  # A mistyped name is an error, not an obstacle.
        return f"the shoe {label_of(setup.shoe)!r} is a custom one"
    playbooks = []
    for each in bots:
        if gap := playbook_gap(each.bot):
            return f"the bot {each.label!r} {gap}"
        if each.playbook is None:
            return f"the bot {each.label!r} has no playbook for this table"
        playbooks.append(each.playbook)

    from charlie.blackjack.kernel.table import KernelTable, kernel_obstacle

    if isinstance(side_bets := _side_bet_tables(setup, run_plugins), str):
        return side_bets
    for each, playbook in zip(bots, playbooks, strict=True):
        if obstacle := kernel_obstacle(playbook):
            return f"the playbook of the bot {each.label!r} cannot be compiled: {obstacle}"
    rules = setup.rules.replace(**_KERNEL_SHOES[shoe])
    table = KernelTable(
        rules,
        playbooks,
        setup.min_bet,
        side_bets,
        luck_free=setup.luck_free,
        numbered_shoes=setup.numbered_shoes,
    )
    return Compiled(rules, tuple(playbooks), table)


def fair_shoe_name(setup: Setup) -> str | None:
    """The name of the table's shoe, if it is one that is known to shuffle ordinary decks evenly."""
    shoe = spec_of(setup.shoe)
    plain = shoe and not (shoe.options or shoe.is_python_file)
    return shoe.name if shoe and plain and shoe.name in _KERNEL_SHOES else None


def _side_bet_tables(
    setup: Setup, run_plugins: RunPlugins
) -> "dict[str, tuple[FirstCardsTable, int]] | str":
    """The side bets that every seat places, each with its chips, or what stands in the way."""
    from charlie.blackjack.plugins.first_cards import first_cards_table

    if any(isinstance(source, SideBet) for source in setup.side_bets):
        return "one of the side bets is an instance, which may keep state"
    side_bets, tables = SideBets(setup, run_plugins.registry), {}
    for name, chips in side_bets.placed.items():
        try:
            table = first_cards_table(side_bets[name], setup.rules)
        except PLUGIN_FAULTS:
            # The event engine will meet the fault too, and say in which round.
            return f"the side bet {name!r} fails on some cards"
        if table is None:
            return f"the side bet {name!r} is not decided by the first cards alone"
        tables[name] = table, chips
    return tables


_KERNEL_SHOES: dict[str, dict[str, float]] = {"standard": {}, "continuous": {"penetration": 0}}
