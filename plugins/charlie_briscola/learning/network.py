"""The Q-networks. Their sums are written once, for NumPy arrays in play and JAX arrays in training.

The MLP is layers over the state. The GRU is the same layers over a glance at the table, and over
what its recurrent layers have kept of the tricks.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from charlie_briscola.cards import HAND_SIZE
from charlie_briscola.learning.features import GLANCE_SIZE, STATE_SIZE, TRICK_SIZE, Floats
from charlie_briscola.learning.settings import Training

Weights = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Network:
    """Weights, and the settings that give their shapes and their meaning."""

    training: Training
    weights: Weights


def shapes_for(training: Training) -> dict[str, tuple[int, ...]]:
    shapes: dict[str, tuple[int, ...]] = {}
    inputs = TRICK_SIZE
    for number, width in enumerate(training.memory):
        shapes[f"read{number}"], shapes[f"read{number}.bias"] = (inputs, 3 * width), (3 * width,)
        shapes[f"recall{number}"], inputs = (width, 3 * width), width
    inputs = GLANCE_SIZE + inputs if training.memory else STATE_SIZE
    for number, width in enumerate([*training.layers, 1 + HAND_SIZE]):
        shapes[f"layer{number}"], shapes[f"layer{number}.bias"] = (inputs, width), (width,)
        inputs = width
    return shapes


def untrained(training: Training, random: np.random.Generator) -> Network:
    weights = {
        name: random.normal(0, shape[0] ** -0.5, shape) if len(shape) == 2 else np.zeros(shape)
        for name, shape in shapes_for(training).items()
    }
    weights[f"layer{len(training.layers)}"] /= 10
    for number, width in enumerate(training.memory):
        # Each unit starts by keeping its past for 2 to 50 tricks, or nothing would reach the end.
        weights[f"read{number}.bias"][:width] = np.log(np.geomspace(1, 50, width))
    return Network(training, {name: each.astype(np.float32) for name, each in weights.items()})


def remember(xp: Any, weights: Weights, memory: Sequence[Any], trick: Any) -> list[Any]:
    """Each recurrent layer's state after it reads a trick. `xp` is `numpy` or `jax.numpy`."""
    states, inputs = [], trick
    for number, state in enumerate(memory):
        width = state.shape[-1]
        read = inputs @ weights[f"read{number}"] + weights[f"read{number}.bias"]
        recalled = state @ weights[f"recall{number}"]
        gates = sigmoid(xp, read[..., : 2 * width] + recalled[..., : 2 * width])
        keep, reset = gates[..., :width], gates[..., width:]
        fresh = xp.tanh(read[..., 2 * width :] + reset * recalled[..., 2 * width :])
        inputs = fresh + keep * (state - fresh)
        states.append(inputs)
    return states


def scores(xp: Any, weights: Weights, depth: int, inputs: Any) -> Any:
    """A score for each slot of the hand: a value of the state, plus that card's own part."""
    for number in range(depth):
        inputs = xp.maximum(inputs @ weights[f"layer{number}"] + weights[f"layer{number}.bias"], 0)
    outputs = inputs @ weights[f"layer{depth}"] + weights[f"layer{depth}.bias"]
    return outputs[..., :1] + outputs[..., 1:]


def q_values(reward: str, scored: Floats) -> Floats:
    """A chance of winning is scored as its log-odds, which keeps near certainties apart."""
    return sigmoid(np, scored) if reward == "win" else scored


def sigmoid(xp: Any, values: Any) -> Any:
    return 0.5 + 0.5 * xp.tanh(0.5 * values)
