"""The bodies of the history routes."""

from dataclasses import dataclass
from typing import Any, Literal

from charlie.blackjack.game.actions import Action, Outcome
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.rules import Rules


@dataclass(frozen=True, slots=True)
class CountPlay:
    """Why a play off the chart was right: a system's index at `count`, or the exact cards left."""

    system: Literal["hi-lo", "ko", "exact"]
    count: int | None


@dataclass(frozen=True, slots=True)
class Verdict:
    """One of the player's decisions. `row` and `column` name its chart cell."""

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


@dataclass(frozen=True, slots=True)
class PastSideBet:
    """A settled side bet. `line` is the line of its paytable that won."""

    name: str
    chips: int
    line: str | None
    net_cents: int


@dataclass(frozen=True, slots=True)
class PastRound:
    """The player's part in a round. `played_at` is in milliseconds since 1970, UTC."""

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


@dataclass(frozen=True, slots=True)
class RoundsPage:
    """Newest first. `next` is the `before` of the following page, if there is one."""

    rounds: list[PastRound]
    next: int | None


@dataclass(frozen=True, slots=True)
class RoundReplay:
    """A round's table events, from an empty table. The player has `seat`."""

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
    """The same wrong play in the same chart cell. `round_id` is its latest round."""

    row: str
    column: str
    played: Action
    chart: Action
    times: int
    cost_cents: int
    round_id: int


@dataclass(frozen=True, slots=True)
class ResultSplit:
    """Four parts that add up to the net result."""

    edge_cents: int
    mistakes_cents: int
    luck_cents: int
    side_bets_cents: int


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


BODIES = (RoundsPage, RoundReplay, HistorySummary)
