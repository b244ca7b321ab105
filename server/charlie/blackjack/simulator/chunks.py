"""A run cut into chunks, each with its own random streams, and the adding up of their results.

The cuts depend on the engine and the rounds alone, so the workers cannot change the answer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from charlie.blackjack.analysis.tally import SeatTally

# Each chunk cuts one shoe short. That is under one shoe in 300 even with eight decks heads-up.
EVENT_CHUNK_ROUNDS = 25_000
KERNEL_CHUNK_ROUNDS = 2_000_000
# A run looks at its precision between chunks, and without luck it is precise far sooner.
LUCK_FREE_CHUNK_ROUNDS = 50_000

_PATH_STEPS = (1, 2, 5, 10, 20, 50, 100, 200)  # Each divides every size of chunk.
_MOST_POINTS = 5000
_MOST_PATHS = 10
_FEWEST_POINTS_IN_A_PATH = 100


@dataclass(frozen=True, slots=True)
class Chunk:
    """A part of a run that is played on its own.

    `rounds` rounds, after `start` others. Its first `points` steps go into bankroll paths.
    """

    seed: int
    start: int
    rounds: int
    path_step: int = 1
    points: int = 0

    @property
    def stream(self) -> str:
        return f"{self.seed}/from {self.start}" if self.start else str(self.seed)


@dataclass(frozen=True, slots=True)
class Gathered:
    """The results of some rounds. `steps` has each seat's cents won in each step of the paths."""

    rounds: int
    void_rounds: int
    tallies: tuple[SeatTally, ...]
    steps: tuple[tuple[int, ...], ...]

    @classmethod
    def nothing(cls, seats: int) -> "Gathered":
        return cls(0, 0, tuple(SeatTally() for _ in range(seats)), ((),) * seats)

    def __add__(self, later: "Gathered") -> "Gathered":
        if not self.rounds:
            return later
        return Gathered(
            self.rounds + later.rounds,
            self.void_rounds + later.void_rounds,
            tuple(a + b for a, b in zip(self.tallies, later.tallies, strict=True)),
            tuple(a + b for a, b in zip(self.steps, later.steps, strict=True)),
        )

    def paths(self, seat: int) -> list[list[int]]:
        """Stretches of play, one after another, each as the cents won since its start."""
        steps = self.steps[seat]
        count = min(max(len(steps) // _FEWEST_POINTS_IN_A_PATH, 1), _MOST_PATHS)
        length = len(steps) // count
        starts = range(0, count * length, length) if length else ()
        return [list(accumulate(steps[start : start + length], initial=0)) for start in starts]


def path_step_for(rounds: int) -> int:
    """The rounds between the points of a run's bankroll paths."""
    return next((step for step in _PATH_STEPS if step * _MOST_POINTS >= rounds), _PATH_STEPS[-1])


def cut(rounds: int, size: int, seed: int, paths: bool) -> Iterator[Chunk]:
    """The chunks of a run, in order.

    >>> [(chunk.stream, chunk.rounds) for chunk in cut(60_000, 25_000, 7, paths=False)]
    [('7', 25000), ('7/from 25000', 25000), ('7/from 50000', 10000)]
    """
    step = path_step_for(rounds)
    traced = step * _MOST_POINTS if paths else 0
    for start in range(0, rounds, size):
        length = min(size, rounds - start)
        yield Chunk(seed, start, length, step, max(min(length, traced - start), 0) // step)
