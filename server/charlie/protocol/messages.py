"""What the house sends to one client alone. A table's events go to all its clients."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from charlie.core.contract import DEFAULT_GAME
from charlie.core.match_view import MatchView


@dataclass(slots=True)
class Message:
    """A message for one connection. `type` is its name on the wire."""

    type: ClassVar[str]


@dataclass(slots=True)
class Listing:
    """What the lobby says of every table. Each game adds keys of its own."""

    id: str
    name: str
    private: bool
    min_bet: int
    max_bet: int
    bots: list[str]
    advisor: str | None
    bet_seconds: float
    turn_seconds: float
    pace: float
    seats: int
    free_seats: int
    players: int
    game: str = field(default=DEFAULT_GAME, kw_only=True)
    # The id of the tournament, at an entrant's table.
    tournament: str | None = field(default=None, kw_only=True)


@dataclass(slots=True)
class GameTableInfo(Listing):
    """A guest game's table. `module` is the URL of the game's own view, if it has one."""

    title: str
    settings: dict[str, Any]
    min_players: int
    keeps_stacks: bool
    module: str | None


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
class TableSnapshot(Message):
    """The table after event `seq`. `seconds_left` is on the betting or turn clock, if one runs."""

    type = "snapshot"
    seq: int
    table: Any
    state: Any
    seconds_left: float | None
    you: Player | None
    seat: int | None


@dataclass(slots=True)
class GameSnapshot(TableSnapshot):
    """A guest game's table after event `seq`, as this client's seat may see it."""

    table: GameTableInfo
    state: MatchView


@dataclass(slots=True)
class Advice(Message):
    """The answer to `advise`. `action` is null when the advisor has none to give."""

    type = "advice"
    hand_id: int | None
    turn: int
    action: str | None
    evs: dict[Any, float] | None = None
    reason: str | None = None


@dataclass(slots=True)
class ToppingUp(Message):
    """The answer to `top_up`. The seat's next bet is at least `chips`, if its bankroll allows."""

    type = "topping_up"
    chips: int


@dataclass(slots=True)
class Pong(Message):
    """The answer to `ping`."""

    type = "pong"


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
