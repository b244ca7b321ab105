"""Who leads a tournament, and when it has nobody left to wait for."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

from charlie.core.money import CENTS
from charlie.house.tournaments.terms import Terms
from charlie.protocol.tournaments import Standing
from charlie.store.tournaments import Entrant

_MOST_RACE_POINTS = 60
# Points for every round would tell a slower entrant which rounds to bet on.
_LEAST_RACE_STEP = 5
# A person may look up from the table for longer than a bot does.
_PERSONS_PATIENCE = 5


def status_of(entrant: Entrant, terms: Terms) -> Literal["playing", "done", "broke"]:
    if entrant.rounds >= terms.asked.rounds:
        return "done"
    return "broke" if terms.is_broke(entrant.chips_cents) else "playing"


def is_played_out(
    entrants: Sequence[Entrant], terms: Terms, clock_started_at: int, patience_ms: float, now: int
) -> bool:
    """Whether nobody has rounds to play, or someone has played them all and the rest are gone."""

    def is_gone(entrant: Entrant) -> bool:
        idle = now - max(entrant.active_at, clock_started_at)
        return idle > patience_ms * (1 if entrant.bot else _PERSONS_PATIENCE)

    awaited = [each for each in entrants if status_of(each, terms) == "playing"]
    someone_is_done = any(status_of(each, terms) == "done" for each in entrants)
    return bool(entrants) and (not awaited or (someone_is_done and all(map(is_gone, awaited))))


def race_rounds(rounds: int) -> range:
    """The rounds after which the race shows each entrant's chips.

    >>> race_rounds(20), race_rounds(1000)
    (range(5, 21, 5), range(17, 1001, 17))
    """
    step = max(math.ceil(rounds / _MOST_RACE_POINTS), _LEAST_RACE_STEP)
    return range(step, rounds + 1, step)


def standings(
    entrants: Sequence[Entrant],
    terms: Terms,
    finished: bool,
    races: Mapping[str, Mapping[int, int]] | None,
) -> list[Standing]:
    """The entrants, best first."""

    def merit(entrant: Entrant) -> tuple[bool, bool, int]:
        # The house has the edge, so chips that were never risked would beat most players.
        is_done = entrant.rounds >= terms.asked.rounds
        return finished and is_done, entrant.rounds > 0, entrant.chips_cents

    in_order = sorted(entrants, key=merit, reverse=True)
    merits = [merit(each) for each in in_order]
    return [_standing(each, merits.index(merit(each)) + 1, terms, races) for each in in_order]


def _standing(
    entrant: Entrant, rank: int, terms: Terms, races: Mapping[str, Mapping[int, int]] | None
) -> Standing:
    cents, status = entrant.chips_cents, status_of(entrant, terms)
    chips = cents / CENTS if cents % CENTS else cents // CENTS
    standing = Standing(
        entrant.number, entrant.name, entrant.bot, rank, chips, cents, entrant.rounds, status
    )
    if entrant.cost_cents is not None and entrant.expected_cents is not None:
        edge, skill = entrant.expected_cents, -entrant.cost_cents
        standing.edge_cents, standing.skill_cents = edge, skill
        standing.luck_cents = cents - terms.chips_cents - edge - skill
    if races is not None:
        points = {0: terms.chips_cents, **races.get(entrant.table_id, {}), entrant.rounds: cents}
        standing.race = sorted(point for point in points.items() if point[0] <= entrant.rounds)
    return standing
