"""The bot that taught itself to count cards. It plays with numpy alone."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from charlie import Action, Betting, Bot, Chart, Rules, Turn
from charlie.blackjack.learning.gru.player import Player, checked_spread, policy_in
from charlie.blackjack.learning.gru.policy import INSURANCE, bet_units
from charlie.blackjack.learning.model_files import Model, load_model
from charlie.core.errors import CharlieError, unknown
from charlie.core.money import CENTS

SHIPPED = Path(__file__).with_name("data") / "gru-classic.safetensors"

_OPTIONS = ("spread",)


class GruBot(Bot):
    """Bets and plays by a recurrent network that taught itself to count cards."""

    def __init__(self, model: Model, /, **options: Any) -> None:
        for key in options:
            if key not in _OPTIONS:
                raise CharlieError(unknown("option", key, _OPTIONS))
        self._player = Player(policy_in(model))
        self._spread = checked_spread(options.get("spread", model.facts.get("spread")))

    def bet(self, betting: Betting) -> int:
        edge = self._player.edge(betting.seen, betting.rules)
        chips = int(bet_units(np.array(edge), self._spread)) * betting.min_bet
        return max(min(chips, betting.max_bet, betting.bankroll_cents // CENTS), betting.min_bet)

    def bet_warnings(self, rules: Rules, min_bet: int, max_bet: int) -> list[str]:
        from charlie.blackjack.strategy.ramps import clipped_by_maximum

        return clipped_by_maximum(self._spread, min_bet, max_bet)

    def insure(self, turn: Turn) -> bool:
        return bool(self._player.forecast_for(turn)[INSURANCE] > 0)

    def play(self, turn: Turn) -> Action:
        return self._player.play(turn)

    def chart_for(self, rules: Rules) -> Chart:
        """Its play off the top of the shoe."""
        return self._player.chart(rules)


def shipped_gru(**options: Any) -> GruBot:
    return GruBot(_shipped(), **options)


@cache
def _shipped() -> Model:
    return load_model(SHIPPED)
