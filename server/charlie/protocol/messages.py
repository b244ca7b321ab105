"""What the house sends to one client alone. Table events go to all; see `charlie.blackjack.game.events`."""

from dataclasses import dataclass
from typing import ClassVar

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.view import TableView


@dataclass(slots=True)
class Message:
    """A message for one connection. `type` is its name on the wire."""

    type: ClassVar[str]


@dataclass(slots=True)
class PaytableLine:
    """A way to win a side bet, and its odds."""

    line: str
    pays: str


@dataclass(slots=True)
class SideBetInfo:
    """A side bet on offer. `name` is what a `bet` calls it; `module` is its own view's URL."""

    name: str
    label: str
    description: str
    paytable: list[PaytableLine]
    module: str | None = None


@dataclass(slots=True)
class TableInfo:
    """A table as the lobby lists it. `edge` is the player's exact EV, null until it is solved."""

    id: str
    name: str
    private: bool
    rules: Rules
    min_bet: int
    max_bet: int
    side_bets: list[SideBetInfo]
    bots: list[str]
    advisor: str | None
    bet_seconds: float
    turn_seconds: float
    pace: float
    seats: int
    free_seats: int
    players: int
    edge: float | None


@dataclass(slots=True)
class Player:
    """An account. `table_id` is where it holds a seat; `broke` means it may take a fresh stake."""

    player_id: str
    name: str
    registered: bool
    balance_cents: int
    broke: bool
    table_id: str | None


@dataclass(slots=True)
class Snapshot(Message):
    """The table after event `seq`. `seconds_left` is on the betting or turn clock, if one runs.

    `taken_at` is by the clock that dates rounds in the history: milliseconds since 1970, UTC.
    """

    type = "snapshot"
    seq: int
    table: TableInfo
    state: TableView
    seconds_left: float | None
    you: Player | None
    seat: int | None
    taken_at: int = 0


@dataclass(slots=True)
class AdviceGiven(Message):
    """The answer to `advise`. `action` is null when the advisor has none to give."""

    type = "advice"
    hand_id: int
    turn: int
    action: Action | None
    evs: dict[Action, float] | None = None
    reason: str | None = None


@dataclass(slots=True)
class Superseded(Message):
    """The same account connected again. This connection can only watch from now on."""

    type = "superseded"


@dataclass(slots=True)
class Error(Message):
    """A refusal; nothing changed. `table_id` is a table to go to instead, where there is one."""

    type = "error"
    code: str
    message: str
    table_id: str | None = None


MESSAGE_TYPES: tuple[type[Message], ...] = (Snapshot, AdviceGiven, Superseded, Error)
