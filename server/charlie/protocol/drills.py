"""The bodies of the drill routes."""

from dataclasses import dataclass
from typing import Any

from charlie.game.actions import Action
from charlie.game.cards import Card
from charlie.game.rules import Rules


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
    """A hand misplayed `times` times at a table, under the preset nearest to that table's rules."""

    preset: str
    cards: str
    upcard: str
    times: int


@dataclass(slots=True)
class MissedHands:
    """`GET /drills/mistakes`: the caller's recent mistakes, costliest first."""

    mistakes: list[MissedHand]


BODIES = (DrillHand, MissedHands)
