"""The events of a game that is written as a `Match`. The default view draws a table from them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from charlie.core.events import Event, Secret
from charlie.core.moves import Amounts, Move, offered_move


@dataclass(slots=True)
class MatchStarted(Event):
    """A round begins. `seats` are in playing order, and `stacks_cents` is what each can lose."""

    type = "match_started"
    round: int
    seats: list[int]
    stacks_cents: list[int]

    @property
    def starts_afresh(self) -> bool:
        return True


@dataclass(slots=True)
class CardsHeld(Event):
    """All the cards that a seat now holds, or with no seat the table's. `None` is face down."""

    type = "cards"
    seat: int | None
    cards: list[str | None]


@dataclass(slots=True)
class Remark(Event):
    """A line for the log. With a `seat`, the line starts with that player's name."""

    type = "remark"
    text: str
    seat: int | None = None


@dataclass(slots=True)
class DecisionOffered(Event):
    """A seat must decide. Only that seat is told its choices, since they may give cards away."""

    type = "decision"
    seat: int
    turn: int
    actions: tuple[str, ...] = ()
    amounts: dict[str, Amounts] = field(default_factory=dict)
    silence: str | None = None
    seconds_left: float | None = None

    def check(self, answer: object) -> Move:
        """The move that `answer` names. Raises `IllegalAction` unless it is on offer."""
        return offered_move(answer, self.actions, self.amounts)


@dataclass(slots=True)
class Moved(Event):
    """A decision was made. `cents` is the action's amount, if it takes one."""

    type = "moved"
    seat: int
    turn: int
    action: str
    cents: int | None


@dataclass(slots=True)
class SeatSettled(Event):
    """A seat's result for the round."""

    type = "settled"
    seat: int
    net_cents: int


@dataclass(slots=True)
class DealCommitted(Event):
    """A live table has fixed the first `places` cards that will come into play in this round."""

    type = "deal_committed"
    version: int
    commitment: str
    places: int


@dataclass(slots=True)
class Opening:
    """The card at one place of a deal, and the salt of its seal. The first place is 1."""

    place: int
    card: str
    salt: str


@dataclass(slots=True)
class CardsOpened(Event):
    """The openings that are for one seat alone. Everyone else gets none."""

    type = "cards_opened"
    seat: int
    openings: list[Opening]


@dataclass(slots=True)
class DealOpened(Event):
    """The seal of every place, and the openings that are for everyone."""

    type = "deal_opened"
    seals: list[str]
    openings: list[Opening]


# Only a live table tells these, and they are no part of the game.
PROOF_EVENTS: tuple[type[Event], ...] = (DealCommitted, CardsOpened, DealOpened)

MATCH_EVENTS: tuple[type[Event], ...] = (
    MatchStarted,
    CardsHeld,
    Remark,
    DecisionOffered,
    Moved,
    SeatSettled,
    *PROOF_EVENTS,
)


def held_face_down(seat: int, cards: Iterable[object]) -> Secret:
    """Tell a seat all the cards that it now holds. The others learn only how many there are."""
    faces: list[str | None] = [str(card) for card in cards]
    return Secret(seat, CardsHeld(seat, faces), CardsHeld(seat, [None] * len(faces)))


def held_face_up(seat: int | None, cards: Iterable[object]) -> CardsHeld:
    """Show everyone all the cards that a seat now holds, or with `None` the table's."""
    return CardsHeld(seat, [str(card) for card in cards])


def names_in(event: Event) -> list[str]:
    """The words in an event that may be cards which it shows."""
    if isinstance(event, CardsHeld):
        return [card for card in event.cards if card]
    return [event.action] if isinstance(event, Moved) else []
