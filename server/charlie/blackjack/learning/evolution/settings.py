"""The settings of an evolution."""

from dataclasses import dataclass, field, fields
from typing import Any

from charlie.core.errors import CharlieError, brief, unknown


class BadSettings(CharlieError, ValueError):
    """A setting that an evolution cannot run with."""

    code = "bad_settings"


def _number(default: float, low: float, high: float, help_text: str) -> Any:
    return field(default=default, metadata={"help": help_text, "range": (low, high)})


def _one_of(*choices: str, help_text: str) -> Any:
    return field(default=choices[0], metadata={"help": help_text, "choices": choices})


@dataclass(frozen=True, slots=True)
class Settings:
    """Each field's metadata has its `help`, and its `range` or `choices`."""

    population: int = _number(100, 2, 10_000, "Charts in each generation.")
    selection: str = _one_of(
        "tournament", "roulette", "ranked", help_text="How parents are picked."
    )
    tournament_size: int = _number(3, 1, 1000, "Charts that compete to be each parent.")
    elites: int = _number(2, 0, 10_000, "Best charts that go on unchanged.")
    crossover: str = _one_of(
        "uniform",
        "proportional",
        help_text="Whether a cell comes from either parent alike, or in proportion to fitness.",
    )
    mutation_rate: float = _number(0.3, 0, 1, "The share of children's columns that mutate.")
    mutation_impact: float = _number(0.03, 0, 1, "The share of cells that a mutation changes.")
    rounds: int = _number(20_000, 10, 10**9, "Rounds for each chart in the first generation.")
    final_rounds: int = _number(600_000, 10, 10**9, "What those grow to by the last generation.")
    boost: float = _number(3.0, 1, 20, "How many times as often pairs and soft hands are dealt.")
    generations: int = _number(150, 1, 100_000, "Stop after this many generations.")
    stagnation: int = _number(
        0, 0, 100_000, "Stop once the chart is unchanged for this many generations; 0 never does."
    )
    seconds: float = _number(0.0, 0, 10**9, "Stop after this long; 0 never does.")

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            if choices := each.metadata.get("choices"):
                if value not in choices:
                    raise BadSettings(unknown(each.name, value, choices))
                continue
            low, high = each.metadata["range"]
            whole = each.type is int
            if type(value) not in ((int,) if whole else (int, float)) or not low <= value <= high:
                kind = "a whole number" if whole else "a number"
                raise BadSettings(
                    f"{each.name} must be {kind} from {low:,} to {high:,}, not {brief(value)}"
                )
        if self.elites >= self.population:
            raise BadSettings(
                f"elites ({self.elites}) must be fewer than the population ({self.population})"
            )

    def rounds_in(self, generation: int) -> int:
        """Close charts need more rounds to tell apart, so they grow by a steady factor."""
        progress = (generation - 1) / max(self.generations - 1, 1)
        return round(float(self.rounds * (self.final_rounds / self.rounds) ** progress))
