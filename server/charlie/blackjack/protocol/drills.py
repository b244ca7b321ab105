"""The bodies of the drill routes."""

from dataclasses import dataclass, field
from typing import Any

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


BODIES = (DrillHand, MissedHands)
