"""The standings."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from charlie.blackjack.arena.costs import Habit
from charlie.blackjack.game.rules import Rules
from charlie.headless.submissions.files import Skipped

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
    """What went wrong, in which of the bot's methods, and in which round of which shoe.

    `replay` is a command that tells the round again, and `own_replay` does so from the author's
    folder. A bot that never loaded has none of these.
    """

    reason: str
    traceback: str
    method: str | None = None
    hand: str | None = None
    shoe: int | None = None
    round: int | None = None
    replay: str | None = None
    own_replay: str | None = None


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
    student: str | None
    student_id: str | None
    late: bool
    files: list[str]
    note: str | None


@dataclass(frozen=True, slots=True)
class Standings:
    """An arena's figures. Each group in `identical` made the same bets and plays throughout."""

    rules: Rules
    seed: int
    rounds: int
    shoes: int
    seconds: float
    standings: list[Standing]
    pairs: list[Difference]
    path_shoes: list[int]
    identical: list[list[str]]
    skipped: list[Skipped]

    def to_dict(self) -> dict[str, Any]:
        standings = [asdict(standing) for standing in self.standings]
        for standing in standings:
            del standing["path"], standing["output"]
            for fault in standing["fault_reports"]:
                del fault["own_replay"]
        return {
            "version": 1,
            "rules": self.rules.to_dict(),
            "seed": self.seed,
            "rounds": self.rounds,
            "shoes": self.shoes,
            "seconds": self.seconds,
            "standings": standings,
            "pairs": [asdict(pair) for pair in self.pairs],
            "identical": self.identical,
            "skipped": [each.to_dict() for each in self.skipped],
        }
