"""The bodies of the drill routes."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.rules import Rules


@dataclass(slots=True)
class DrillHand:
    """`GET /drills/hand`: a decision with its answer.

    `evs` has every offered action, off the top of the shoe. `best` is the highest of them, and
    `by_chart` is the chart's play, which differs for a few exact hands.
    """

    preset: str
    rules: Rules
    cards: list[Card]
    upcard: Card
    evs: dict[Action, float]
    best: Action
    by_chart: Action
    chart: dict[str, Any]


@dataclass(slots=True)
class MissedHand:
    """A hand misplayed `times` times at a table.

    That table's rules are `preset` with the changes in `rules`. `offered` is empty unless a split
    or a short bankroll changed the plays on offer.
    """

    preset: str
    cards: str
    upcard: str
    times: int
    rules: dict[str, Any] = field(default_factory=dict)
    offered: list[Action] = field(default_factory=list)
    from_split: bool = False


@dataclass(slots=True)
class MissedHands:
    """`GET /drills/mistakes`: the caller's recent mistakes, costliest first."""

    mistakes: list[MissedHand]


Tally = Annotated[int, Field(ge=0, le=10**9)]


class Spot(BaseModel):
    """A hand to deal again. `at_table` is the rest of its query, if a table's terms differed."""

    preset: str = Field(pattern=r"^[ -~]{1,40}$")
    cards: str = Field(pattern=r"^[ -~]{1,80}$")
    upcard: str = Field(pattern=r"^[ -~]{1,3}$")
    # Browsers stored this field and `at_tables` under their JavaScript names.
    at_table: str = Field(
        default="", pattern=r"^[ -~]{0,800}$", validation_alias=AliasChoices("at_table", "atTable")
    )

    @property
    def key(self) -> tuple[str, ...]:
        return self.preset, self.cards, self.upcard, self.at_table


class Review(Spot):
    """A missed hand, which returns once `due` hands are answered. `at_tables` counts misses."""

    step: Tally = 0
    due: int
    at_tables: Tally = Field(default=0, validation_alias=AliasChoices("at_tables", "atTables"))
    learnt: bool = False


class Bests(BaseModel):
    """The longest streak in each drill, and the quickest deck counted down. 0 is none yet."""

    strategy: Tally = 0
    counting: Tally = 0
    indices: Tally = 0
    decks: Tally = 0
    conversion: Tally = 0
    countdown: Tally = 0
    countdown_ms: Tally = 0


class Schedule(BaseModel):
    """A player's progress in the drills. `applied` has the ids of the latest changes."""

    version: Literal[1] = 1
    answered: int = 0
    reviews: list[Review] = []
    bests: Bests = Field(default_factory=Bests)
    applied: list[str] = []


class DrillAnswer(BaseModel):
    """An answer in the strategy drill. An `id` counts once, however often it is sent."""

    id: str = Field(pattern=r"^[0-9A-Za-z_-]{1,40}$")
    spot: Spot
    right: bool


class ScheduleChanges(BaseModel):
    """`POST /drills/schedule`. `held` are schedules that a browser kept, in any release's form."""

    model_config = ConfigDict(extra="forbid")

    held: list[dict[str, Any]] = Field(default=[], max_length=4)
    answers: list[DrillAnswer] = Field(default=[], max_length=200)
    dropped: list[Spot] = Field(default=[], max_length=20)
    bests: list[Bests] = Field(default=[], max_length=200)
    table_mistakes: bool = False


BODIES = (DrillHand, MissedHands, Schedule)
