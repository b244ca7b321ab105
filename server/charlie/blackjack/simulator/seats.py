"""What can be learned about a table's bots before a card is dealt."""

from dataclasses import dataclass

from charlie.blackjack.game.rules import MAX_SEATS
from charlie.blackjack.plugins.base import Bot, overrides
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.simulator.engine import PluginFailed
from charlie.blackjack.simulator.playbooks import ask_playbook, playbook_gap
from charlie.blackjack.simulator.setup import RunPlugins, Setup, label_of
from charlie.blackjack.strategy.playbook import Playbook
from charlie.core.errors import BadBet
from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.plugin.tracebacks import describe_with_line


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
            return self.playbook.may_sit_out
        return None if overrides(self.bot, "bet") else False


def seat_bot(source: object, setup: Setup, run_plugins: RunPlugins) -> SeatedBot:
    """Make a bot. It is prepared only if it may have a playbook, since that can be slow."""
    label, bot, playbook = label_of(source), run_plugins.make(Kind.BOT, source), None
    if overrides(bot, "playbook"):
        try:
            run_plugins.prepare(bot, setup.rules)
            playbook = ask_playbook(bot, setup)
        except PLUGIN_FAULTS as error:
            cause = describe_with_line(error)
            raise PluginFailed(f"the bot {label!r} failed, preparing: {cause}") from error
    return SeatedBot(label, bot, playbook)


def check_boxes(bots: list[SeatedBot]) -> None:
    """Raise if the seats' playbooks may want more boxes than the table has."""
    boxes = sum(each.playbook.most_boxes if each.playbook else 1 for each in bots)
    if boxes > MAX_SEATS:
        raise BadBet(f"a table has {MAX_SEATS} boxes, but these bots may bet on {boxes} at once")
