"""Blackjack's events, with those of every table. None of them holds a secret."""

from dataclasses import dataclass

from charlie.blackjack.game.actions import Action, Outcome, offered_action, silent_action
from charlie.blackjack.game.cards import Card
from charlie.core.events import (
    TABLE_EVENTS,
    AutoplaySet,
    AwaySet,
    BetPlaced,
    BettingOpened,
    Event,
    Left,
    Paused,
    Renamed,
    Restaked,
    Resumed,
    RoundEnded,
    RoundVoided,
    Seated,
)

__all__ = [
    "AutoplaySet",
    "AwaySet",
    "BetPlaced",
    "BettingOpened",
    "CardDealt",
    "Event",
    "HandClosed",
    "HandSettled",
    "HandSplit",
    "HoleRevealed",
    "InsuranceSettled",
    "Left",
    "Paused",
    "Played",
    "Renamed",
    "Restaked",
    "Resumed",
    "RoundEnded",
    "RoundStarted",
    "RoundVoided",
    "SeatHand",
    "Seated",
    "ShoeRevealed",
    "Shuffled",
    "SideBetSettled",
    "TurnOffered",
]


@dataclass(slots=True)
class Shuffled(Event):
    """The shoe holds `cards` shuffled cards. With `discards_only`, a round is in progress.

    At a live table, `commitment` is the salted hash of their order, if the shoe commits to one.
    `composition` gives the copies of each card in the full shoe, if it is not ordinary decks.
    """

    type = "shuffled"
    cards: int
    discards_only: bool = False
    commitment: str | None = None
    composition: dict[Card, int] | None = None

    @property
    def starts_afresh(self) -> bool:
        return not self.discards_only


@dataclass(slots=True)
class ShoeRevealed(Event):
    """The salt and the order behind the commitment of a shoe whose last round is over."""

    type = "shoe_revealed"
    commitment: str
    salt: str
    cards: list[Card]


@dataclass(slots=True)
class SeatHand:
    """The first hand of a seat in a round."""

    seat: int
    hand_id: int


@dataclass(slots=True)
class RoundStarted(Event):
    """Bets are closed, and each seat in play has an empty hand."""

    type = "round_started"
    round: int
    hands: list[SeatHand]
    dealer_hand_id: int


@dataclass(slots=True)
class CardDealt(Event):
    """A hand got a card. The hole card is `None`."""

    type = "card_dealt"
    hand_id: int
    card: Card | None


@dataclass(slots=True)
class TurnOffered(Event):
    """A seat must choose one of `actions`. Each decision has its own `turn` number."""

    type = "turn"
    seat: int
    hand_id: int
    turn: int
    actions: tuple[Action, ...]
    seconds_left: float | None = None

    @property
    def silence(self) -> Action:
        """What is played for a seat that gives no answer."""
        return silent_action(self.actions)

    def check(self, answer: object) -> Action:
        """The action that `answer` names. Raises `IllegalAction` unless it is on offer."""
        return offered_action(answer, self.actions)


@dataclass(slots=True)
class Played(Event):
    """A decision was made."""

    type = "played"
    seat: int
    hand_id: int
    turn: int
    action: Action


@dataclass(slots=True)
class HandSplit(Event):
    """The second card of a pair moved to a new hand, directly after the old one."""

    type = "hand_split"
    seat: int
    hand_id: int
    new_hand_id: int


@dataclass(slots=True)
class HandClosed(Event):
    """A hand is a blackjack, bust, a Charlie or surrendered. No money moves yet."""

    type = "hand_closed"
    seat: int
    hand_id: int
    outcome: Outcome


@dataclass(slots=True)
class HoleRevealed(Event):
    """The dealer turned the hole card over."""

    type = "hole_revealed"
    hand_id: int
    card: Card


@dataclass(slots=True)
class HandSettled(Event):
    """A hand's result."""

    type = "hand_settled"
    seat: int
    hand_id: int
    outcome: Outcome
    net_cents: int


@dataclass(slots=True)
class InsuranceSettled(Event):
    """The result of a seat's insurance."""

    type = "insurance_settled"
    seat: int
    net_cents: int


@dataclass(slots=True)
class SideBetSettled(Event):
    """A side bet's result, with the paytable line that won, if any."""

    type = "side_bet_settled"
    seat: int
    name: str
    line: str | None
    net_cents: int


EVENT_TYPES: tuple[type[Event], ...] = (
    *TABLE_EVENTS,
    Shuffled,
    ShoeRevealed,
    RoundStarted,
    CardDealt,
    TurnOffered,
    Played,
    HandSplit,
    HandClosed,
    HoleRevealed,
    HandSettled,
    InsuranceSettled,
    SideBetSettled,
)
