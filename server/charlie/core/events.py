"""The events of every table, whatever its game, and the filter for secrets.

Events are shared between their readers, so treat them as read-only. They are not frozen because
freezing triples the cost of making one.
"""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar, TypeAlias


@dataclass(slots=True)
class Event:
    """Something that happened at the table. `type` is its name on the wire."""

    type: ClassVar[str]

    @property
    def starts_afresh(self) -> bool:
        """Whether a listener can forget all that came before, apart from who is seated."""
        return False


@dataclass(slots=True)
class Secret:
    """An event for one seat alone. Everyone else gets `stand_in` in its place."""

    seat: int
    event: Event
    stand_in: Event


Told: TypeAlias = Event | Secret


def seen_by(seat: int | None, told: Told) -> Event:
    """What a seat may see, or with `None` a spectator. Every secret passes through here."""
    if isinstance(told, Secret):
        return told.event if told.seat == seat else told.stand_in
    return told


def tagged(message: Any, **more: object) -> dict[str, Any]:
    """An event or a message as the wire has it: its `type`, then `more`, then its fields."""
    kind: type = type(message)
    values = {name: getattr(message, name) for name in _field_names(kind)}
    return {"type": message.type, **more, **values}


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


@dataclass(slots=True)
class Seated(Event):
    """A person or one of the table's bots took a seat, or the seat `box_of` took a further box."""

    type = "seated"
    seat: int
    player_id: str
    name: str
    bot: bool
    balance_cents: int
    box_of: int | None = None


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


TABLE_EVENTS: tuple[type[Event], ...] = (
    Seated,
    Left,
    Renamed,
    AwaySet,
    Restaked,
    AutoplaySet,
    BettingOpened,
    BetPlaced,
    RoundEnded,
    RoundVoided,
    Paused,
    Resumed,
)
