"""What is asked of a run, apart from its table."""

import math
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from charlie.core.errors import CharlieError, brief
from charlie.core.money import MAX_CHIPS
from charlie.core.scalars import plain, plain_count
from charlie.headless.executors import check_workers

DEFAULT_ROUNDS = 100_000
MAX_ROUNDS = 10**15


@dataclass(frozen=True, slots=True)
class Request:
    """The arguments of `charlie.simulate` that are not about the table, checked."""

    rounds: int | float | None = None
    seed: int | None = None
    precision: float | None = None
    engine: str = "auto"
    workers: int | None = None
    scheduler: str | None = None
    bankroll: int | None = None
    spread: int | None = None
    record: str | PathLike[str] | None = None
    reports: Sequence[str | PathLike[str]] = ()
    paths: bool = False

    def __post_init__(self) -> None:
        for name in ("seed", "precision", "workers"):
            object.__setattr__(self, name, plain(getattr(self, name)))
        for name, most in (("rounds", MAX_ROUNDS), ("bankroll", MAX_ROUNDS), ("spread", MAX_CHIPS)):
            value = plain_count(getattr(self, name))
            if value is not None and (type(value) is not int or not 1 <= value <= most):
                raise CharlieError(
                    f"{name} must be a whole number from 1 to {most:,}, not {brief(value)}"
                )
            object.__setattr__(self, name, value)
        if self.seed is not None and type(self.seed) is not int:
            raise CharlieError(f"a seed is a whole number, not {brief(self.seed)}")
        precision = self.precision
        if precision is not None and not (_is_number(precision) and 0 < precision < math.inf):
            raise CharlieError(
                f"precision is a half-width above 0, such as 0.0001, not {brief(precision)}"
            )
        for path in (*self.reports, *([] if self.record is None else [self.record])):
            if not isinstance(path, str | PathLike):
                raise CharlieError(f"a report or a record is a file's path, not {brief(path)}")
        check_workers(self.workers, self.scheduler)

    @property
    def most_rounds(self) -> int:
        return int(self.rounds or (MAX_ROUNDS if self.precision else DEFAULT_ROUNDS))

    def pick_seed(self) -> int:
        return secrets.randbits(32) if self.seed is None else self.seed


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
