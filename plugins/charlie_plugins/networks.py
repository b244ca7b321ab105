"""Trained networks as bots. They play with numpy alone, which loads only when it is needed."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from charlie import Bot, Chart, Playbook, Rules, Turn, hookimpl
from charlie.core.errors import CharlieError, brief
from charlie_plugins.charts import ChartBot

DATA = Path(__file__).with_name("data")


class Mlp(ChartBot):
    """Plays by a small network that Q-learning trained from chips alone."""

    _trained: Playbook | None = None

    def prepare(self, rules: Rules) -> None:
        self._playbook_for(rules)

    def chart_for(self, rules: Rules) -> Chart:
        return self._playbook_for(rules).chart

    def insure(self, turn: Turn) -> bool:
        return self._playbook_for(turn.rules).insures_at(0)

    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        return self._playbook_for(rules)

    def _playbook_for(self, rules: Rules) -> Playbook:
        return self._trained or _shipped("charlie" if rules.charlie_cards == 5 else "classic")


class MlpFile(Mlp):
    """Plays by the network in a file from `charlie train mlp`."""

    def __init__(self, trained: Playbook) -> None:
        self._trained = trained


@cache
def _shipped(preset: str) -> Playbook:
    from charlie.blackjack.learning.mlp.network import playbook_in
    from charlie.blackjack.learning.model_files import load_model

    return playbook_in(load_model(DATA / f"mlp-{preset}.safetensors"))


def network_file(path: Path, **options: Any) -> Bot:
    """Plays by the network in a file from `charlie train`."""
    from charlie.blackjack.learning.model_files import load_model
    from charlie.files.models import BadModel

    model = load_model(path)
    if model.kind == "mlp":
        from charlie.blackjack.learning.mlp.network import playbook_in

        if options:
            raise CharlieError(f"an mlp takes no options, not {brief(next(iter(options)))}")
        return MlpFile(playbook_in(model))
    if model.kind == "gru":
        from charlie_plugins.recurrent import GruBot

        return GruBot(model, **options)
    raise BadModel(f"{path.name!r} holds a model of kind {brief(model.kind)}, not mlp or gru")


def gru(**options: Any) -> Bot:
    """Bets and plays by a recurrent network that taught itself to count cards."""
    from charlie_plugins.recurrent import shipped_gru

    return shipped_gru(**options)


@hookimpl
def charlie_bots() -> Mapping[str, Callable[..., Bot]]:
    return {"mlp": Mlp, "gru": gru, ".safetensors": network_file}
