"""Blackjack's kinds of plugin, and what belongs to each."""

from enum import StrEnum

from charlie.blackjack.game.side_bets import SideBetView
from charlie.blackjack.plugins.base import Advisor, Bot, Shoe, SideBet


class Kind(StrEnum):
    """What a plugin is."""

    SHOE = "shoe"
    BOT = "bot"
    SIDE_BET = "side-bet"
    ADVISOR = "advisor"

    @property
    def noun(self) -> str:
        return self.replace("-", " ")

    @property
    def bases(self) -> tuple[type, ...]:
        """The classes that can serve as this kind, the closest first."""
        return _BASES[self]

    def built_in(self) -> dict[str, type]:
        """Blackjack's own plugins come through the hooks, as anyone's do."""
        return {}

    def objection(self, plugin: object) -> str | None:
        if self is Kind.SIDE_BET and not isinstance(getattr(plugin, "view", None), SideBetView):
            return "needs a `view` that is a charlie.SideBetView"
        return None


_BASES: dict[Kind, tuple[type, ...]] = {
    Kind.SHOE: (Shoe,),
    Kind.BOT: (Bot,),
    Kind.SIDE_BET: (SideBet,),
    Kind.ADVISOR: (Advisor, Bot),
}
