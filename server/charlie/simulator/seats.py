"""What can be learned about a table's bots before a card is dealt."""

from dataclasses import dataclass

from charlie.plugin.base import Bot, overrides
from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.plugin.kinds import Kind
from charlie.plugin.tracebacks import describe_with_line
from charlie.simulator.engine import PluginFailed
from charlie.simulator.playbooks import ask_playbook, playbook_gap
from charlie.simulator.setup import Setup, Workshop, label_of
from charlie.strategy.playbook import Playbook


@dataclass(frozen=True, slots=True)
class SeatedBot:
    """A seat's bot, and its playbook if it has one."""

    label: str
    bot: Bot
    playbook: Playbook | None

    @property
    def sits_out(self) -> bool | None:
        """Whether it sits out at some count, or `None` if only playing can tell."""
        if self.playbook and playbook_gap(self.bot) is None:
            return 0 in self.playbook.ramp.values()
        return None if overrides(self.bot, "bet") else False


def seat_bot(source: object, setup: Setup, workshop: Workshop) -> SeatedBot:
    """Make a bot. It is prepared only if it may have a playbook, since that can be slow."""
    label, bot, playbook = label_of(source), workshop.make(Kind.BOT, source), None
    if overrides(bot, "playbook"):
        try:
            workshop.prepare(bot, setup.rules)
            playbook = ask_playbook(bot, setup)
        except PLUGIN_FAULTS as error:
            cause = describe_with_line(error)
            raise PluginFailed(f"the bot {label!r} failed, preparing: {cause}") from error
    return SeatedBot(label, bot, playbook)
