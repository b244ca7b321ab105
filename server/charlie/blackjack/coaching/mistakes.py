"""What a wrong play costs, and totals of such costs. The history and the arena both use these."""

from collections.abc import Hashable, Mapping
from typing import Generic, NamedTuple, TypeVar

from charlie.blackjack.game.actions import Action

Kind = TypeVar("Kind", bound=Hashable)

# EVs that are this close differ only by rounding.
_TIE = 1e-9


def cost_of(played: Action, advised: Action, evs: Mapping[Action, float]) -> float:
    """The EV given up by not playing as advised, as a fraction of the bet. 0 means no mistake.

    >>> cost_of(Action.STAND, Action.HIT, {Action.HIT: -0.25, Action.STAND: -0.5})
    0.25
    """
    loss = float(evs[advised] - evs[played])
    return loss if loss > _TIE else 0.0


class Total(NamedTuple):
    """How often one kind of mistake was made, and what that cost in all."""

    times: int
    cost: float


class MistakeTally(Generic[Kind]):
    """Totals by kind of mistake. The caller chooses what a kind is, and the unit of cost."""

    def __init__(self) -> None:
        self._totals: dict[Kind, Total] = {}

    def add(self, kind: Kind, cost: float, times: int = 1) -> None:
        earlier = self._totals.get(kind, Total(0, 0))
        self._totals[kind] = Total(earlier.times + times, earlier.cost + cost)

    def absorb(self, other: "MistakeTally[Kind]") -> None:
        for kind, total in other._totals.items():
            self.add(kind, total.cost, total.times)

    def costliest_first(self) -> list[tuple[Kind, Total]]:
        """Each kind with its total. Of two that cost the same, the more frequent comes first."""
        return sorted(self._totals.items(), key=lambda item: (-item[1].cost, -item[1].times))
