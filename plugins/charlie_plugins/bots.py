"""The bundled bots."""

from collections.abc import Callable

from charlie import Action, Bot, Playbook, Rules, Turn, hookimpl
from charlie.blackjack.game.dealer import dealer_draws
from charlie.blackjack.strategy.chart import Chart
from charlie_plugins.charts import SIMPLE, ChartBot, SolvedChart
from charlie_plugins.counters import COUNTERS, FileCounter, Gerty
from charlie_plugins.evolved import Evolved
from charlie_plugins.exact import ExactBot


class Basic(SolvedChart, ChartBot):
    """Plays the solved chart for its table's rules."""


class N6(Basic):
    """A companion who plays the full chart."""


class B9(ChartBot):
    """A companion who plays a chart short enough to learn in minutes."""

    def chart_for(self, rules: Rules) -> Chart:
        return SIMPLE


class MimicDealer(Bot):
    """Draws to 17 like the house, and never doubles or splits."""

    def play(self, turn: Turn) -> Action:
        hand = turn.hand
        draws = dealer_draws(hand.total, hand.soft, turn.rules)
        return Action.HIT if draws and Action.HIT in turn.actions else Action.STAND

    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        def rows(totals: range, soft: bool) -> dict[int, list[str]]:
            return {
                total: ["H" if dealer_draws(total, soft, rules) else "S"] * 10 for total in totals
            }

        return Playbook(Chart.of(rows(range(4, 22), False), rows(range(12, 22), True)))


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
        "evolved": Evolved,
        "exact": ExactBot,
        "gerty": Gerty,
        **COUNTERS,
        "random": RandomPlayer,
        ".toml": FileCounter,
    }
