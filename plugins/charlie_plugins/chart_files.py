"""A chart file as a bot or an advisor."""

from collections.abc import Callable, Mapping
from pathlib import Path

from charlie import Action, Bot, Playbook, Rules, Turn, hookimpl
from charlie.strategy.chart import Chart
from charlie.strategy.chart_files import read_charts

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")


class ChartFile(Bot):
    """Follows the chart in a file, and declines insurance."""

    def __init__(self, path: Path) -> None:
        self._charts = read_charts(path)

    def chart_for(self, rules: Rules) -> Chart:
        """The file's chart, with `Y/N` cells settled by the rules."""
        return self._charts[rules.double_after_split]

    def play(self, turn: Turn) -> Action:
        return self.chart_for(turn.rules).action(turn.hand, turn.upcard, turn.actions)

    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        return Playbook(self.chart_for(rules))


@hookimpl
def charlie_bots() -> Mapping[str, Callable[..., Bot]]:
    return dict.fromkeys(SUFFIXES, ChartFile)
