"""What a side bet shows, what it is judged on, and what it is paid."""

from collections.abc import Mapping
from dataclasses import dataclass

from charlie.blackjack.game.actions import Outcome
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.core.money import parse_odds


@dataclass(frozen=True, slots=True)
class SideBetView:
    """All that a client needs to draw a side bet. `paytable` maps each line to odds, best first.

    `module` is the source of an ES module, for a side bet that draws itself in the browser.
    """

    label: str
    paytable: Mapping[str, str]
    description: str = ""
    module: str | None = None

    def __post_init__(self) -> None:
        if not self.paytable:
            raise ValueError("a paytable needs at least one line")
        texts = (
            self.label,
            self.description,
            self.module or "",
            *self.paytable,
            *self.paytable.values(),
        )
        if not all(isinstance(text, str) for text in texts):
            raise ValueError("a side bet's label, description, module, lines and odds must be text")
        for odds in self.paytable.values():
            parse_odds(odds)


@dataclass(frozen=True, slots=True)
class FinishedRound:
    """A round as one seat saw it. `first_cards` are its first two, even if they were split."""

    rules: Rules
    first_cards: tuple[Card, ...]
    hands: tuple[Hand, ...]
    outcomes: tuple[Outcome, ...]
    dealer: Hand

    @property
    def upcard(self) -> Card:
        return self.dealer.cards[0]


@dataclass(frozen=True, slots=True)
class SideBetResult:
    """The winning line, if any, and the money."""

    line: str | None
    net_cents: int


STAKE_RETURNED = SideBetResult(None, 0)
