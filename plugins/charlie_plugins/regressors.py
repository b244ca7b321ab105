"""A trained regressor's file as a bot or an advisor."""

from collections.abc import Callable, Mapping
from pathlib import Path

from charlie import Bot, Chart, Rules, hookimpl
from charlie_plugins.charts import ChartBot


class RegressorFile(ChartBot):
    """Plays as the regressor that `charlie train regressor` saved, and declines insurance."""

    def __init__(self, path: Path) -> None:
        from charlie.blackjack.learning.regressor.files import read_saved

        self._chart = read_saved(path).chart

    def chart_for(self, rules: Rules) -> Chart:
        return self._chart


@hookimpl
def charlie_bots() -> Mapping[str, Callable[..., Bot]]:
    return {".skops": RegressorFile}
