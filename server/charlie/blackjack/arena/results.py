"""The standings."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from charlie.blackjack.arena.costs import Habit
from charlie.blackjack.game.rules import Rules

FEWEST_SHOES = 30  # With fewer, a normal interval is too narrow to name a winner by.

Status = Literal["ranked", "never bet", "unseated", "broken"]


@dataclass(frozen=True, slots=True)
class Difference:
    """The EV of `bot` less that of `other`, and its 95% interval, paired by shoe."""

    bot: str
    rank: int
    other: str
    other_rank: int
    difference: float
    se: float | None
    low: float | None
    high: float | None
    told_apart: bool
    luck_free_difference: float
    luck_free_se: float | None


@dataclass(frozen=True, slots=True)
class LuckFree:
    """A bot's figures with the luck of the cards taken out."""

    ev: float
    se: float | None
    win_per_100: float
    score: float | None


@dataclass(frozen=True, slots=True)
class FaultReport:
    reason: str
    traceback: str


@dataclass(frozen=True, slots=True)
class Standing:
    """`path` is the cents won so far at each of the arena's `path_shoes`."""

    rank: int
    bot: str
    status: Status
    ev: float | None
    se: float | None
    faults: int
    rounds: int
    sat_out: int
    net_cents: int
    initial_bets_cents: int
    lead: Difference | None
    cost: float | None
    cost_se: float | None
    decisions_sampled: int
    habits: list[Habit]
    fault_reports: list[FaultReport]
    path: list[int]
    output: str
    luck_free: LuckFree | None


@dataclass(frozen=True, slots=True)
class Arena:
    rules: Rules
    seed: int
    rounds: int
    shoes: int
    seconds: float
    standings: list[Standing]
    pairs: list[Difference]
    path_shoes: list[int]

    def to_dict(self) -> dict[str, Any]:
        standings = [asdict(standing) for standing in self.standings]
        for standing in standings:
            del standing["path"], standing["output"]
        return {
            "version": 1,
            "rules": self.rules.to_dict(),
            "seed": self.seed,
            "rounds": self.rounds,
            "shoes": self.shoes,
            "seconds": self.seconds,
            "standings": standings,
            "pairs": [asdict(pair) for pair in self.pairs],
        }
