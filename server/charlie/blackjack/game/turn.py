"""What a bot or an advisor knows when it must decide."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.composition import Composition, value_counts
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules


@dataclass(slots=True)
class _Situation:
    rules: Rules
    seen: tuple[Card, ...]
    bankroll_cents: int
    random: Random
    composition: Composition = field(default=None, kw_only=True)

    @property
    def unseen(self) -> tuple[int, ...]:
        """How many aces, twos, ... and ten-value cards have not been seen since the shuffle."""
        counts = list(value_counts(self.rules.decks, self.composition))
        for card in self.seen:
            counts[card.value - 1] -= 1
        # A scripted shoe may deal more of a rank than the decks hold.
        return tuple(max(count, 0) for count in counts)


def seen_so_far(earlier: Sequence[Card], in_round: Sequence[Card]) -> tuple[Card, ...]:
    """A value for `seen` that copies these growing lists only if a bot reads it.

    Most bots never do, and the copy would be a tenth of a headless round.
    """
    return partial(_joined, earlier, len(earlier), in_round, len(in_round))  # type: ignore[return-value]


def _joined(
    first: Sequence[Card], some: int, second: Sequence[Card], more: int
) -> tuple[Card, ...]:
    return (*first[:some], *second[:more])


def _read_seen(situation: _Situation) -> tuple[Card, ...]:
    seen = _SEEN_SLOT.__get__(situation)
    if type(seen) is partial:
        seen = situation.seen = seen()
    return tuple(seen)


_SEEN_SLOT = vars(_Situation)["seen"]
_Situation.seen = property(_read_seen, _SEEN_SLOT.__set__)  # type: ignore[assignment, misc]


@dataclass(slots=True)
class Betting(_Situation):
    """A chance to bet. `side_bets` names those that the table offers."""

    min_bet: int
    max_bet: int
    side_bets: tuple[str, ...]


@dataclass(slots=True)
class Turn(_Situation):
    """One decision.

    `actions` holds exactly the legal, affordable plays. `seen` is every card shown since the
    shuffle, this hand and the upcard included. `bankroll_cents` is what is not yet staked, `bet`
    the initial bet in chips, and `hands` all of the seat's hands.
    """

    hand: Hand
    upcard: Card
    actions: tuple[Action, ...]
    bet: int
    hands: tuple[Hand, ...]
