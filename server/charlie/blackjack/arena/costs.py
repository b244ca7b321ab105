"""What a bot's decisions cost, beside the best play for the cards that it had seen."""

import math
from dataclasses import dataclass, field

from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.strategy.chart import PAIR_NAMES

_TIE = 1e-9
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
    """`cost` is the habit's part of the mean cost per decision."""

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
    slips: dict[str, tuple[int, float]] = field(default_factory=dict)

    def price(self, turn: Turn, played: Action) -> None:
        from charlie.blackjack.solver.optimal import turn_solution
        from charlie.blackjack.solver.shoes import ShoeTooSmall, Unsolvable

        try:
            solution = turn_solution(turn)
        except (ShoeTooSmall, Unsolvable):
            return  # The last few cards of a deeply dealt shoe.
        self.decisions += 1
        cost = float(solution.actions[solution.best] - solution.actions[played])
        if cost > _TIE:
            self.total += cost
            self.squared += cost * cost
            self._note(_in_words(turn, played, solution.best), 1, cost)

    def absorb(self, other: "Costs") -> None:
        self.decisions += other.decisions
        self.total += other.total
        self.squared += other.squared
        for words, (times, cost) in other.slips.items():
            self._note(words, times, cost)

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
        worst = sorted(self.slips.items(), key=lambda slip: -slip[1][1])[:_HABITS]
        return [Habit(words, n, cost / self.decisions, cost / n) for words, (n, cost) in worst]

    def _note(self, words: str, times: int, cost: float) -> None:
        earlier_times, earlier_cost = self.slips.get(words, (0, 0.0))
        self.slips[words] = earlier_times + times, earlier_cost + cost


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
