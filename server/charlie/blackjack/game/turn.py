"""What a bot or an advisor knows when it must decide."""

from dataclasses import dataclass
from random import Random

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.composition import Composition, value_counts
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules


class _Situation:
    __slots__ = ()
    rules: Rules
    seen: tuple[Card, ...]
    composition: Composition

    @property
    def unseen(self) -> tuple[int, ...]:
        """How many aces, twos, ... and ten-value cards have not been seen since the shuffle."""
        counts = list(value_counts(self.rules.decks, self.composition))
        for card in self.seen:
            counts[card.value - 1] -= 1
        # A scripted shoe may deal more of a rank than the decks hold.
        return tuple(max(count, 0) for count in counts)


@dataclass(slots=True)
class Betting(_Situation):
    """A chance to bet. `side_bets` names those that the table offers; `boxes` are those open."""

    rules: Rules
    seen: tuple[Card, ...]
    bankroll_cents: int
    random: Random
    min_bet: int
    max_bet: int
    side_bets: tuple[str, ...]
    composition: Composition = None
    boxes: int = 1


@dataclass(slots=True)
class Turn(_Situation):
    """One decision.

    `actions` holds exactly the legal, affordable plays. `seen` is every card shown since the
    shuffle, this hand and the upcard included. `bankroll_cents` is what is not yet staked, `bet`
    the initial bet in chips, and `hands` all of the seat's hands.
    """

    rules: Rules
    seen: tuple[Card, ...]
    bankroll_cents: int
    random: Random
    hand: Hand
    upcard: Card
    actions: tuple[Action, ...]
    bet: int
    hands: tuple[Hand, ...]
    composition: Composition = None
