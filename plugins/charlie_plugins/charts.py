"""The charts that the bundled bots and advisors follow."""

from abc import abstractmethod

from charlie import Action, Bot, Playbook, Rules, Turn
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.chart import Chart


class ChartBot(Bot):
    """A bot that follows a chart, bets the minimum and declines insurance."""

    @abstractmethod
    def chart_for(self, rules: Rules) -> Chart:
        """The chart for a table."""

    def play(self, turn: Turn) -> Action:
        return self.chart_for(turn.rules).action(turn.hand, turn.upcard, turn.actions)

    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        return Playbook(self.chart_for(rules))


class SolvedChart:
    """For plugins that follow the solved chart of their table's rules."""

    _rules: Rules | None = None
    _chart: Chart

    def prepare(self, rules: Rules) -> None:
        self.chart_for(rules)

    def chart_for(self, rules: Rules) -> Chart:
        # Hashing the rules for every decision would show in a headless table's speed.
        if rules is not self._rules:
            self._chart, self._rules = solved_game(rules).chart, rules
        return self._chart


def _by_strength(weak: str, strong: str) -> list[str]:
    """A row with one play against 2 to 6, and another against 7 to ace."""
    return [weak] * 5 + [strong] * 5


SIMPLE = Chart.of(
    hard={
        9: _by_strength("Dh", "H"),
        **dict.fromkeys((10, 11), ["Dh"] * 8 + ["H"] * 2),
        **dict.fromkeys(range(12, 17), _by_strength("S", "H")),
        17: _by_strength("S", "S"),
    },
    soft={
        **dict.fromkeys(range(13, 16), _by_strength("H", "H")),
        **dict.fromkeys((16, 17), _by_strength("Dh", "H")),
        18: _by_strength("Ds", "S"),
        19: _by_strength("S", "S"),
    },
    pairs={
        **dict.fromkeys((1, 8), _by_strength("P", "P")),
        **dict.fromkeys((2, 3, 6, 7), _by_strength("P", "H")),
        9: _by_strength("P", "S"),
    },
)
