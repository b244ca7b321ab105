"""The answers of the history routes for a guest game."""

from dataclasses import dataclass
from typing import Any


@dataclass(slots=True)
class PastPlayer:
    """A seat in a past round. `stack_cents` is what it began with."""

    seat: int
    name: str
    bot: bool
    stack_cents: int
    net_cents: int


@dataclass(slots=True)
class PastGameRound:
    """A round of a guest game. `seat`, `net_cents` and `figures` are the caller's own.

    `players` are in playing order. Their figures are left out, since one may tell of hidden cards.
    """

    id: int
    played_at: int
    table: str
    seat: int
    net_cents: int
    figures: dict[str, float]
    players: list[PastPlayer]


@dataclass(slots=True)
class GameRoundsPage:
    """`GET /me/rounds?game=`. `next` is the `before` of the following page."""

    rounds: list[PastGameRound]
    next: int | None


@dataclass(slots=True)
class GameReplay:
    """`GET /me/rounds/{id}?game=`. `table` has the game's keys of a listing, as they were then.

    `events` start from an empty table, and are those that the caller's seat was sent.
    """

    round: PastGameRound
    table: dict[str, Any]
    events: list[dict[str, Any]]


@dataclass(slots=True)
class GameSummary:
    """`GET /me/summary?game=`, over the last `window` rounds. `figures` are the caller's means.

    `downloads` are the extensions of `GET /me/rounds.EXTENSION`.
    """

    title: str
    window: int
    rounds: int
    wins: int
    draws: int
    losses: int
    net_cents: int
    figures: dict[str, float]
    downloads: list[str]


BODIES = (GameRoundsPage, GameReplay, GameSummary)
