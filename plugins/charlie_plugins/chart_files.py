"""A chart file as a bot or an advisor."""

from collections.abc import Callable, Mapping
from pathlib import Path

from charlie import Bot, Rules, hookimpl
from charlie.blackjack.strategy.chart import Chart
from charlie.blackjack.strategy.chart_files import read_charts
from charlie_plugins.charts import ChartBot

SUFFIXES = (".csv", ".md", ".tsv", ".txt", ".xlsx")


class ChartFile(ChartBot):
    """Follows the chart in a file, and declines insurance."""

    def __init__(self, path: Path) -> None:
        self._charts = read_charts(path)

    def chart_for(self, rules: Rules) -> Chart:
        """The file's chart, with `Y/N` cells settled by the rules."""
        return self._charts[rules.double_after_split]


@hookimpl
def charlie_bots() -> Mapping[str, Callable[..., Bot]]:
    return dict.fromkeys(SUFFIXES, ChartFile)
