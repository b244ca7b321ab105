"""The kinds of plugin, and what belongs to each."""

from enum import StrEnum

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
    def hook(self) -> str:
        return f"charlie_{self.name.lower()}s"

    @property
    def bases(self) -> tuple[type, ...]:
        """The classes that can serve as this kind, the closest first."""
        return _BASES[self]


_BASES: dict[Kind, tuple[type, ...]] = {
    Kind.SHOE: (Shoe,),
    Kind.BOT: (Bot,),
    Kind.SIDE_BET: (SideBet,),
    Kind.ADVISOR: (Advisor, Bot),
}
