"""The messages of a blackjack table as a client reads them, with the game's own types."""

from dataclasses import dataclass

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.view import TableView
from charlie.core.contract import DEFAULT_GAME
from charlie.protocol import messages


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
    """A blackjack table's listing. `edge` is the player's exact EV, null until it is solved.

    It repeats the fields of a `Listing`, because their order here is public.
    """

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
    game: str = DEFAULT_GAME
    boxes: int = 1
    tournament: str | None = None


@dataclass(slots=True)
class Snapshot(messages.TableSnapshot):
    """A blackjack table after event `seq`."""

    table: TableInfo
    state: TableView


@dataclass(slots=True)
class AdviceGiven(messages.Advice):
    """The answer to `advise` at a blackjack table."""

    hand_id: int
    action: Action | None
    evs: dict[Action, float] | None = None
