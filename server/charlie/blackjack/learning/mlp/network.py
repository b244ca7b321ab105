"""A Q-network's inputs, and its play, in numpy alone. Model files depend on these layouts."""

from collections.abc import Sequence
from itertools import count, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.decisions import ANSWERS
from charlie.blackjack.learning.charts import Situation, chart_from
from charlie.blackjack.learning.model_files import Model
from charlie.blackjack.strategy.counts import LOWEST_COUNT
from charlie.blackjack.strategy.playbook import Playbook
from charlie.files.models import BadModel

Array = NDArray[Any]
Layers = Sequence[tuple[Array, Array]]  # Weights by output and input, and biases.

KIND = "mlp"
OUTPUTS = ANSWERS
# Insurance is a bet on the dealer's cards, so it is asked about with no hand.
NO_HAND = Hand.of(())


def features(hand: Hand, upcard: Card) -> list[bool]:
    """Totals and sizes are steps ("at least 13"), so that neighbours share what they learn."""
    return [
        *(upcard.value == value for value in range(1, 11)),
        *(not hand.soft and hand.total >= total for total in range(4, 22)),
        *(hand.soft and hand.total >= total for total in range(12, 22)),
        *(len(hand) >= cards for cards in range(2, 8)),
        hand.is_pair,
    ]


INPUTS = len(features(NO_HAND, Card("A")))


def q_values(layers: Layers, inputs: Array) -> Array:
    for weight, bias in layers[:-1]:
        inputs = np.maximum(inputs @ weight.T + bias, 0)
    weight, bias = layers[-1]
    values: Array = inputs @ weight.T + bias
    return values


def playbook_of(layers: Layers, rules: Rules) -> Playbook:
    """The best-valued plays among those that `rules` offer; the others were never tried."""

    def choose(situations: list[Situation]) -> list[Action]:
        inputs = np.array([features(hand, upcard) for hand, upcard, _ in situations], np.float32)
        legal = np.array([[action in offered for action in OUTPUTS] for *_, offered in situations])
        best = np.where(legal, q_values(layers, inputs), -np.inf).argmax(axis=1)
        return [OUTPUTS[index] for index in best]

    insurance: Situation = (NO_HAND, Card("A"), (Action.INSURE, Action.DECLINE))
    insures = rules.insurance and choose([insurance]) == [Action.INSURE]
    return Playbook(chart_from(choose, rules), insure_at=LOWEST_COUNT if insures else None)


def arrays_of(layers: Layers) -> dict[str, Array]:
    return {
        f"{part}{index}": array
        for index, layer in enumerate(layers)
        for part, array in zip(("weight", "bias"), layer, strict=True)
    }


def playbook_in(model: Model) -> Playbook:
    damaged = BadModel("the model is damaged: its arrays are not the layers of an mlp")
    layers, width = [], INPUTS
    for index in takewhile(lambda index: f"weight{index}" in model.arrays, count()):
        weight, bias = model.arrays[f"weight{index}"], model.arrays.get(f"bias{index}")
        if bias is None or bias.ndim != 1 or weight.shape != (len(bias), width):
            raise damaged
        if not weight.dtype == bias.dtype == np.float32:
            raise damaged
        layers.append((weight, bias))
        width = len(bias)
    if width != len(OUTPUTS) or len(model.arrays) != 2 * len(layers):
        raise damaged
    try:
        with np.errstate(over="raise", invalid="raise"):
            return playbook_of(layers, model.rules)
    except FloatingPointError:
        raise BadModel("the model is damaged: its weights overflow") from None
