"""Everything that is public at a table. No event holds a secret.

Events are shared between their readers, so treat them as read-only. They are not frozen because
freezing triples the cost of making one.
"""

from dataclasses import dataclass
from typing import ClassVar

from charlie.blackjack.game.actions import Action, Outcome
from charlie.blackjack.game.cards import Card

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
class Event:
    """Something that happened at the table. `type` is its name on the wire."""

    type: ClassVar[str]


@dataclass(slots=True)
class Seated(Event):
    """A person or one of the table's bots took a seat."""

    type = "seated"
    seat: int
    player_id: str
    name: str
    bot: bool
    balance_cents: int


@dataclass(slots=True)
class Left(Event):
    """A seat is free again. A bet that was not dealt to is withdrawn."""

    type = "left"
    seat: int
    player_id: str


@dataclass(slots=True)
class Renamed(Event):
    """A seated guest registered, and goes by this name now."""

    type = "renamed"
    seat: int
    name: str


@dataclass(slots=True)
class AwaySet(Event):
    """The deal stopped waiting for a person's bet, or with `away` false waits for it again."""

    type = "away"
    seat: int
    away: bool


@dataclass(slots=True)
class Restaked(Event):
    """A broke player took a fresh stake."""

    type = "restaked"
    seat: int
    balance_cents: int


@dataclass(slots=True)
class AutoplaySet(Event):
    """A person handed the seat to the bot named, or with `None` has it back."""

    type = "autoplay"
    seat: int
    bot: str | None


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


@dataclass(slots=True)
class ShoeRevealed(Event):
    """The salt and the order behind the commitment of a shoe whose last round is over."""

    type = "shoe_revealed"
    commitment: str
    salt: str
    cards: list[Card]


@dataclass(slots=True)
class BettingOpened(Event):
    """The last round is cleared away, and bets are taken."""

    type = "betting_opened"


@dataclass(slots=True)
class BetPlaced(Event):
    """A seat placed or changed its bet; 0 chips sits out. The deal starts within `seconds_left`."""

    type = "bet_placed"
    seat: int
    chips: int
    side_bets: dict[str, int]
    seconds_left: float | None = None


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


@dataclass(slots=True)
class RoundEnded(Event):
    """Every bet of the round is settled."""

    type = "round_ended"
    round: int


@dataclass(slots=True)
class RoundVoided(Event):
    """The round does not count, and every stake goes back."""

    type = "round_voided"
    round: int
    reason: str


@dataclass(slots=True)
class Paused(Event):
    """A round's result cannot be saved yet, so the table waits."""

    type = "paused"
    reason: str


@dataclass(slots=True)
class Resumed(Event):
    """The pause is over."""

    type = "resumed"


EVENT_TYPES: tuple[type[Event], ...] = (
    Seated,
    Left,
    Renamed,
    AwaySet,
    Restaked,
    AutoplaySet,
    Shuffled,
    ShoeRevealed,
    BettingOpened,
    BetPlaced,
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
    RoundEnded,
    RoundVoided,
    Paused,
    Resumed,
)
