"""The bundled bots."""

from collections.abc import Callable

from charlie import Action, Bot, Rules, Turn, hookimpl
from charlie.strategy.chart import Chart
from charlie_plugins.charts import SIMPLE, SolvedChart
from charlie_plugins.exact import ExactBot


class Basic(SolvedChart, Bot):
    """Plays the solved chart for its table's rules."""

    def play(self, turn: Turn) -> Action:
        return self.chart_for(turn.rules).action(turn.hand, turn.upcard, turn.actions)


class N6(Basic):
    """A companion who plays the full chart."""


class B9(Bot):
    """A companion who plays a chart short enough to learn in minutes."""

    def chart_for(self, rules: Rules) -> Chart:
        return SIMPLE

    def play(self, turn: Turn) -> Action:
        return SIMPLE.action(turn.hand, turn.upcard, turn.actions)


class MimicDealer(Bot):
    """Draws to 17 like the house, and never doubles or splits."""

    def play(self, turn: Turn) -> Action:
        hand = turn.hand
        draws = hand.total < 17 or (hand.total == 17 and hand.soft and turn.rules.hit_soft_17)
        return Action.HIT if draws and Action.HIT in turn.actions else Action.STAND


class RandomPlayer(Bot):
    """Picks any legal play, insurance included."""

    def play(self, turn: Turn) -> Action:
        return turn.random.choice(turn.actions)

    def insure(self, turn: Turn) -> bool:
        return turn.random.random() < 0.5


@hookimpl
def charlie_bots() -> dict[str, Callable[..., Bot]]:
    return {
        "basic": Basic,
        "b9": B9,
        "n6": N6,
        "dealer": MimicDealer,
        "exact": ExactBot,
        "random": RandomPlayer,
    }
