"""The registry, with a way to make each of blackjack's kinds of plugin."""

from typing import cast

from charlie.blackjack.plugins.base import Advisor, Bot, Shoe, SideBet
from charlie.blackjack.plugins.calls import as_advisor
from charlie.blackjack.plugins.kinds import Kind
from charlie.plugin.errors import PluginError
from charlie.plugin.factories import MissingOption, construct
from charlie.plugin.registry import Broken, Entry, Registry
from charlie.plugin.specs import Spec


class BlackjackRegistry(Registry):
    """Makes shoes, bots, side bets and advisors by spec."""

    def create_bot(self, spec: Spec | str) -> Bot:
        return cast(Bot, self.create(Kind.BOT, spec))

    def create_advisor(self, spec: Spec | str) -> Advisor:
        """An advisor, or any bot in the role of one."""
        return as_advisor(self.create(Kind.ADVISOR, spec))

    def create_shoe(self, spec: Spec | str) -> Shoe:
        return cast(Shoe, self.create(Kind.SHOE, spec))

    def create_side_bet(self, spec: Spec | str) -> SideBet:
        return cast(SideBet, self.create(Kind.SIDE_BET, spec))

    def survey(self) -> tuple[list[Entry], list[Broken]]:
        """Make each plugin once, and sort those that work from those that do not."""
        working, broken = [], list(self.broken)
        for kind in Kind:
            for entry in self.entries(kind):
                try:
                    construct(kind, entry.name, entry.factory, {})
                except MissingOption:
                    pass
                except PluginError as error:
                    broken.append(Broken(entry.name, str(error)))
                    continue
                working.append(entry)
        return working, broken
