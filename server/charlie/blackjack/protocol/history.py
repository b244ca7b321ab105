"""The bodies of the history routes."""

from dataclasses import dataclass, field
from typing import Any

from charlie.blackjack.game.actions import Action, Outcome
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.protocol.coach import SystemPlay


@dataclass(frozen=True, slots=True)
class CountPlay:
    """Why a play off the chart was right: a system's index at `count`, or the exact cards left."""

    system: str
    count: int | None


@dataclass(frozen=True, slots=True)
class Verdict:
    """One of the player's decisions. `row` and `column` name its chart cell.

    `by_system` is set where the coach was at the table and the count had a say in the play.
    """

    turn: int
    cards: list[Card]
    upcard: Card
    row: str
    column: str
    played: Action
    chart: Action
    right: bool
    cost_cents: int
    count_play: CountPlay | None = None
    by_system: SystemPlay | None = None

    @property
    def due(self) -> Action:
        """The play that this one was marked against."""
        return self.by_system.action if self.by_system else self.chart


@dataclass(frozen=True, slots=True)
class PastSideBet:
    """A settled side bet. `line` is the line of its paytable that won."""

    name: str
    chips: int
    line: str | None
    net_cents: int


@dataclass(frozen=True, slots=True)
class PastBox:
    """One of the player's boxes. It played `hands` of the round's hands, in their order."""

    seat: int
    bet: int
    hands: int
    net_cents: int


@dataclass(frozen=True, slots=True)
class PastRound:
    """The player's part in a round, over all boxes. `played_at` is in ms since 1970, UTC."""

    id: int
    played_at: int
    table: str
    bet: int
    hands: list[list[Card]]
    dealer: list[Card]
    outcomes: list[Outcome]
    net_cents: int
    side_bets_cents: int
    verdicts: list[Verdict]
    side_bets: list[PastSideBet]
    insurance_net_cents: int
    boxes: list[PastBox]


@dataclass(frozen=True, slots=True)
class RoundsPage:
    """Newest first. `next` is the `before` of the following page, if there is one."""

    rounds: list[PastRound]
    next: int | None


@dataclass(frozen=True, slots=True)
class RoundReplay:
    """A round's table events, from an empty table. The player's first box is `seat`."""

    round: PastRound
    rules: Rules
    seat: int
    events: list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class BankrollPoint:
    """The balance at the start, after a round, or after a fresh stake."""

    balance_cents: int
    fresh_stake: bool


@dataclass(frozen=True, slots=True)
class Habit:
    """The same wrong play in the same chart cell. `round_id` is its latest round.

    With `by_count`, `chart` is the play that the player's counting system called for.
    """

    row: str
    column: str
    played: Action
    chart: Action
    times: int
    cost_cents: int
    round_id: int
    by_count: bool = False


@dataclass(frozen=True, slots=True)
class ResultSplit:
    """Four parts that add up to the net result."""

    edge_cents: int
    mistakes_cents: int
    luck_cents: int
    side_bets_cents: int


@dataclass(slots=True)
class ErrorTally:
    """How many things of one kind were checked, how many were wrong, and what that cost."""

    checked: int = 0
    wrong: int = 0
    cost_cents: int = 0

    def add(self, checked: int, wrong: int, cost_cents: int) -> None:
        self.checked += checked
        self.wrong += wrong
        self.cost_cents += cost_cents


@dataclass(frozen=True, slots=True)
class Errors:
    """Answers to the coach, bets beside the ramp, and plays."""

    counting: ErrorTally = field(default_factory=ErrorTally)
    betting: ErrorTally = field(default_factory=ErrorTally)
    playing: ErrorTally = field(default_factory=ErrorTally)


@dataclass(frozen=True, slots=True)
class Stretch:
    """Some rounds in a row, played from `first_at` to `last_at`."""

    first_at: int
    last_at: int
    rounds: int
    errors: Errors


@dataclass(frozen=True, slots=True)
class HistorySummary:
    """The player's latest `rounds` rounds, of which there are at most `window`."""

    window: int
    rounds: int
    bet_cents: int
    net_cents: int
    decisions: int
    right_decisions: int
    split: ResultSplit
    habits: list[Habit]
    bankroll: list[BankrollPoint]
    errors: Errors
    trend: list[Stretch]


BODIES = (RoundsPage, RoundReplay, HistorySummary)
