"""What the house says of a tournament."""

from dataclasses import dataclass, field
from typing import Any, Literal

State = Literal["waiting", "running", "paused", "finished"]


@dataclass(slots=True)
class Standing:
    """An entrant's place. Entrants with equal results share a `rank`.

    Once a tournament is graded, the chips won are `edge_cents + skill_cents + luck_cents`.
    `race` has pairs of a round and the cents after it.
    """

    number: int
    name: str
    bot: bool
    rank: int
    chips: int | float
    chips_cents: int
    rounds: int
    status: Literal["playing", "done", "broke"]
    edge_cents: int | None = None
    skill_cents: int | None = None
    luck_cents: int | None = None
    race: list[tuple[int, int]] = field(default_factory=list)


@dataclass(slots=True)
class Entry:
    """The caller's own entry. Only the caller can connect to its table."""

    number: int
    name: str
    table_id: str
    removed: bool


@dataclass(slots=True)
class TournamentSummary:
    """A tournament in a list. `organiser` is whether the caller made it."""

    id: str
    name: str
    game: str
    rounds: int
    state: State
    organiser: bool


@dataclass(slots=True)
class OwnTournaments:
    """`GET /me/tournaments`: those that the caller made or entered, the last changed first."""

    tournaments: list[TournamentSummary]


@dataclass(slots=True)
class TournamentStatus(TournamentSummary):
    """`GET /tournaments/{id}`. `table` has the game's own keys of a table's listing."""

    join_url: str
    watch_url: str
    chips: int
    min_bet: int
    max_bet: int
    bots: list[str]
    separate_shoes: bool
    table: dict[str, Any]
    finished: bool
    graded: bool
    entry: Entry | None
    standings: list[Standing]
