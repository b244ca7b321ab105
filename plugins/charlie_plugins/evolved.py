"""The bot whose charts were evolved. `make evolved` breeds them again."""

from functools import cache
from pathlib import Path

from charlie import Chart, Rules, read_chart
from charlie_plugins.charts import ChartBot

DATA = Path(__file__).with_name("data")


class Evolved(ChartBot):
    """Plays a chart that a genetic algorithm bred from chips alone."""

    def chart_for(self, rules: Rules) -> Chart:
        return _chart("charlie" if rules.charlie_cards == 5 else "classic")


@cache
def _chart(preset: str) -> Chart:
    return read_chart(DATA / f"evolved-{preset}.csv")
