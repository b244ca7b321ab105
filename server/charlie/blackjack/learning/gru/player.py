"""One seat's decisions under a trained policy."""

from collections.abc import Iterable, Sequence

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.kernel.game import ACTIONS
from charlie.blackjack.learning.charts import Situation, chart_from
from charlie.blackjack.learning.gru.policy import (
    BLOCK,
    EDGE,
    FORECAST_UNITS,
    KIND,
    MAX_SPREAD,
    SHAPES,
    UNITS,
    Array,
    Policy,
    row_of,
)
from charlie.blackjack.learning.model_files import Model
from charlie.blackjack.strategy.chart import Chart
from charlie.core.errors import CharlieError, brief
from charlie.files.models import BadModel

_LARGEST = {"depth_power": 8}
_LARGEST_WEIGHT = 1e4


def policy_in(model: Model) -> Policy:
    if model.kind != KIND:
        raise BadModel(f"the model is of kind {brief(model.kind)}, not {KIND}")
    for name, shape in SHAPES.items():
        array = model.arrays.get(name)
        if array is None or array.shape != shape or array.dtype != np.float32:
            raise BadModel(f"the gru model is damaged: it needs {name}, float32 of shape {shape}")
        if np.abs(array).max() > _LARGEST.get(name, _LARGEST_WEIGHT):
            raise BadModel(f"the gru model is damaged: {name} is out of range")
    return Policy(model.arrays, model.rules)


def checked_spread(spread: object) -> int:
    if type(spread) is not int or not 1 <= spread <= MAX_SPREAD:
        raise CharlieError(
            f"spread must be a whole number from 1 to {MAX_SPREAD}, not {brief(spread)}"
        )
    return spread


class Player:
    """Its answers depend only on what it is asked. It keeps the blocks read so far, for speed."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._start_again()

    def edge(self, seen: Iterable[Card], rules: Rules) -> float:
        """The EV that it expects of a round that starts now, in bets."""
        return float(self._forecast(_ranks(seen), rules)[EDGE] * FORECAST_UNITS[EDGE])

    def forecast_for(self, turn: Turn) -> Array:
        """The seat's own cards and the upcard are left out, as the values allow for them."""
        ranks = _ranks(turn.seen)
        for card in (turn.upcard, *(card for hand in turn.hands for card in hand.cards)):
            if (place := ranks.rfind(card.value - 1)) >= 0:
                del ranks[place]
        return self._forecast(ranks, turn.rules)

    def play(self, turn: Turn) -> Action:
        return self._best(self.forecast_for(turn), turn.hand, turn.upcard, turn.actions)

    def chart(self, rules: Rules) -> Chart:
        """Its play in the first round of a shoe."""
        forecast = self._forecast(bytearray(), rules)

        def choose(situations: list[Situation]) -> list[Action]:
            return [self._best(forecast, *situation) for situation in situations]

        return chart_from(choose, rules)

    def _best(self, forecast: Array, hand: Hand, upcard: Card, offered: Sequence[Action]) -> Action:
        row = self._policy.arrays["values"][row_of(hand, self._policy.rules), upcard.value - 1]
        gains = (row[:, 0] + row[:, 1:] @ forecast).tolist()
        return max((a for a in ACTIONS if a in offered), key=lambda a: gains[ACTIONS.index(a)])

    def _start_again(self) -> None:
        self._read, self._state = bytearray(), np.zeros(UNITS, np.float32)

    def _forecast(self, ranks: bytearray, rules: Rules) -> Array:
        if not ranks.startswith(self._read):
            self._start_again()
        while len(block := ranks[len(self._read) : len(self._read) + BLOCK]) == BLOCK:
            self._state = self._policy.read(self._state, _counts(block))
            self._read += block
        unseen = max(52 * rules.decks - len(ranks), 1)  # A plugin's shoe may hold more cards.
        return self._policy.forecast(self._state, _counts(block), unseen)


def _ranks(cards: Iterable[Card]) -> bytearray:
    return bytearray([card.value - 1 for card in cards])


def _counts(ranks: bytearray) -> Array:
    return np.array([ranks.count(rank) for rank in range(10)])
