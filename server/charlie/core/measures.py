"""The figures that simulations and arenas report for a guest game: each is a mean over rounds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from charlie.core.match import Result
from charlie.core.money import CENTS


@dataclass(frozen=True, slots=True)
class Measure:
    """A figure's key in JSON, its heading in a table, and its format, such as ".1%".

    `of(result, seat)` gives its value in one round. Without it, `name` is one of the result's
    `figures`, or `chips_per_round`, `wins` or `draws`, which every game has.
    """

    name: str
    label: str
    style: str = ".2f"
    of: Callable[[Result, int], float] | None = None


USUAL_MEASURES = (
    Measure("chips_per_round", "Chips a round", "+.3f"),
    Measure("wins", "Wins", ".1%"),
    Measure("draws", "Draws", ".1%"),
)


def values_by_round(
    measures: Sequence[Measure], results: Sequence[Result], seat: int
) -> dict[str, list[float]]:
    """A seat's value in each round, for `net_cents`, every measure and every figure, by name."""
    nets: list[float] = [result.net_cents.get(seat, 0) for result in results]
    values: dict[str, list[float]] = {
        "net_cents": nets,
        "chips_per_round": [net / CENTS for net in nets],
        "wins": [net > 0 for net in nets],
        "draws": [net == 0 for net in nets],
    }
    named = [each.name for each in measures if each.name not in values and not each.of]
    for name in dict.fromkeys([*named, *(name for result in results for name in result.figures)]):
        values[name] = [result.figures.get(name, {}).get(seat, 0) for result in results]
    for measure in measures:
        if measure.of:
            values[measure.name] = [measure.of(result, seat) for result in results]
    return values
