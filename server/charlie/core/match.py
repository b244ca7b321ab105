"""The part of a game that its author writes: one deal, as a state machine without I/O."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random

from charlie.core.events import Told
from charlie.core.moves import Decision, Move


@dataclass(slots=True)
class Player:
    """A seat in a match. `cents` is its stack, and the most that it can lose."""

    seat: int
    cents: int


@dataclass(frozen=True, slots=True)
class Result:
    """How a match ended. `net_cents` is by seat, and sums to zero.

    `figures` holds any other numbers by seat, such as points, for replays and simulations to show.
    """

    net_cents: Mapping[int, int]
    figures: Mapping[str, Mapping[int, float]] = field(default_factory=dict)


class Match(ABC):
    """One deal. After each step it has either a `decision` to wait for, or its `result`.

    It may depend only on its settings, its players, its cards and the moves, so that it replays.
    """

    decision: Decision | None = None
    result: Result | None = None

    @abstractmethod
    def deal(self) -> Iterable[Told]:
        """Deal the first cards, and go on to the first decision."""

    @abstractmethod
    def apply(self, seat: int, move: Move) -> Iterable[Told]:
        """Make a move, and go on to the next decision. It is always one that was offered."""


class QuickMatch(Match):
    """A match that nobody watches. It makes its bots' turns itself, so that none needs events.

    What its steps give is never read, so they must not be generators.
    """

    @abstractmethod
    def turn(self, random: Random) -> object:
        """What `Game.turn` would make of the open decision. It holds no card that is hidden."""
