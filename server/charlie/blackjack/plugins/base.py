"""The four kinds of plugin."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.events import Event
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.side_bets import FinishedRound, SideBetView
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.strategy.playbook import Playbook
from charlie.core.money import Bet


class _Strategy(ABC):  # noqa: B024
    def prepare(self, rules: Rules) -> None:  # noqa: B027
        """Do slow set-up for a table's rules. Called once, before any other method."""


class Bot(_Strategy):
    """A player. Each seat gets its own instance, and only `play` must be written."""

    @abstractmethod
    def play(self, turn: Turn) -> Action:
        """Choose one of `turn.actions`."""

    def bet(self, betting: Betting) -> int | Bet:
        """Chips to bet, 0 to sit the round out, or a `Bet` with side bets."""
        return betting.min_bet

    def insure(self, turn: Turn) -> bool:
        """Whether to take insurance."""
        return False

    def observe(self, event: Event) -> None:
        """Hear each public event at the table, in order."""

    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook | None:
        """The same strategy as tables, which lets a simulation use the compiled kernel."""
        return None


def overrides(plugin: object, method: str) -> bool:
    """Whether it is a bot whose class or instance has its own `method`, so that a call matters."""
    if not isinstance(plugin, Bot):
        return False
    return getattr(getattr(plugin, method), "__func__", None) is not getattr(Bot, method)


@dataclass(frozen=True, slots=True)
class Advice:
    """A recommended play. `evs` gives each action's EV as a fraction of the initial bet."""

    action: Action
    evs: Mapping[Action, float] | None = None
    reason: str | None = None


class Advisor(_Strategy):
    """Recommends plays to people. Each table gets its own instance."""

    @abstractmethod
    def advise(self, turn: Turn) -> Advice | None:
        """Advice on `turn`, which may be the offer of insurance; `None` to give none."""


class Shoe(ABC):
    """Holds the cards. Each table gets its own instance."""

    # A shoe that commits to no order is free to keep its cards in an attribute of that name.
    _MAY_BE_HIDDEN = ("order",)

    def declare_cards(self, rules: Rules) -> Sequence[Card]:
        """Every card of the full shoe: `rules.decks` ordinary decks, unless this is overridden.

        A table asks once. Counts, `turn.unseen` and proofs all go by the answer.
        """
        return DECK * rules.decks

    @abstractmethod
    def shuffle(self, cards: list[Card], rules: Rules, random: Random) -> None:
        """Take `cards`, to keep, and shuffle with `random` alone.

        Between rounds `cards` is all that `declare_cards` gave. If `draw` ran out within a round
        it is the discards.
        """

    @abstractmethod
    def draw(self) -> Card | None:
        """The next card, or `None` when the shoe is empty."""

    @abstractmethod
    def wants_shuffle(self) -> bool:
        """Whether to shuffle before the next round."""

    def order(self) -> Sequence[Card] | None:
        """Every card, in the order that `draw` will give them; `None` to commit to no order.

        A live table asks straight after each `shuffle`, and publishes a salted hash of the answer.
        """
        return None


class SideBet(ABC):
    """A bet on the cards. Set `view`, and write `winning_line`."""

    view: SideBetView

    @abstractmethod
    def winning_line(self, round: FinishedRound) -> str | None:
        """The line of `view.paytable` that the round wins, or `None`."""
