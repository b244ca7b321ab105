"""What a bot's decisions cost, beside the best play for the cards that it had seen."""

import math
from dataclasses import dataclass, field

from charlie.blackjack.coaching.mistakes import MistakeTally, cost_of
from charlie.blackjack.coaching.prices import exact_prices
from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.strategy.chart import PAIR_NAMES

_HABITS = 3
_VERBS = {
    Action.HIT: "hits",
    Action.STAND: "stands on",
    Action.DOUBLE: "doubles",
    Action.SPLIT: "splits",
    Action.SURRENDER: "surrenders",
}


@dataclass(frozen=True, slots=True)
class Habit:
    """A mistake that a bot repeats. `cost` is its part of the mean cost per decision."""

    habit: str
    times: int
    cost: float
    cost_each_time: float


@dataclass(slots=True)
class Costs:
    """Sums over sampled decisions, as fractions of the initial bet."""

    decisions: int = 0
    total: float = 0.0
    squared: float = 0.0
    mistakes: MistakeTally[str] = field(default_factory=MistakeTally)

    def price(self, turn: Turn, played: Action) -> None:
        """Count one decision, unless it came too late in a deeply dealt shoe to be solved."""
        if (evs := exact_prices(turn)) is None:
            return
        self.decisions += 1
        best = max(evs, key=evs.__getitem__)
        if cost := cost_of(played, best, evs):
            self.total += cost
            self.squared += cost * cost
            self.mistakes.add(_in_words(turn, played, best), cost)

    def absorb(self, other: "Costs") -> None:
        self.decisions += other.decisions
        self.total += other.total
        self.squared += other.squared
        self.mistakes.absorb(other.mistakes)

    @property
    def mean(self) -> float | None:
        return self.total / self.decisions if self.decisions else None

    @property
    def se(self) -> float | None:
        n = self.decisions
        if n < 2:
            return None
        return math.sqrt(max(self.squared - self.total**2 / n, 0) / (n * (n - 1)))

    def habits(self) -> list[Habit]:
        worst = self.mistakes.costliest_first()[:_HABITS]
        return [Habit(words, n, cost / self.decisions, cost / n) for words, (n, cost) in worst]


def _in_words(turn: Turn, played: Action, best: Action) -> str:
    if turn.actions == INSURANCE_ACTIONS:
        if played is Action.INSURE:
            return "takes insurance when too few tens are left"
        return "declines insurance when the shoe is rich in tens"
    hand = turn.hand
    held = f"{'soft' if hand.soft else 'hard'} {hand.total}"
    if Action.SPLIT in (played, best):
        held = ",".join([PAIR_NAMES[hand.cards[0].value]] * 2)
    upcard = PAIR_NAMES[turn.upcard.value]
    return f"{_VERBS[played]} {held} against {upcard}, where it should {best}"
