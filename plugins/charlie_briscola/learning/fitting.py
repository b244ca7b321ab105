"""Q-learning's two steps: the target of each play, and moving the weights towards the targets."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from charlie_briscola.learning.batch import TRICKS, outcomes
from charlie_briscola.learning.features import Floats
from charlie_briscola.learning.network import Weights, q_values, remember, scores
from charlie_briscola.learning.players import Learner
from charlie_briscola.learning.settings import Training

HANDS_PER_STEP = 32
ADAM = optax.scale_by_adam()

_LAMBDA = 0.5
# Points are counted in twenties, so that both rewards suit the same learning rate.
_POINTS_UNIT = 20


def rewards_of(training: Training, points: Floats) -> Floats:
    """Each hand's reward in each trick, from its own and the other's points after each."""
    if training.reward == "points":
        gains = np.diff(points[..., 0] - points[..., 1], prepend=np.float32(0))
        return (gains / _POINTS_UNIT).astype(np.float32)
    rewards = np.zeros(points.shape[:2], np.float32)
    rewards[:, -1] = outcomes(points[:, -1, 0])
    return rewards


def targets_of(training: Training, learner: Learner, rewards: Floats) -> Floats:
    """The λ-return of each play.

    A later play adds only its surprise, which is its target less its own Q value. So a card that
    was played to explore does not count against the plays before it.
    """
    values = q_values(training.reward, learner.scores)
    best = values.max(axis=2)
    taken = np.take_along_axis(values, learner.slots[..., None], axis=2)[..., 0]
    targets = rewards.copy()
    for later in range(TRICKS - 1, 0, -1):
        surprise = targets[:, later] - taken[:, later]
        targets[:, later - 1] += training.discount * (best[:, later] + _LAMBDA * surprise)
    return targets


def compiled_pass(training: Training) -> Callable[..., tuple[Weights, Any]]:
    """A function that makes one step of Adam on each batch of hands, in turn."""

    def loss(weights: Weights, shown: Any, tricks: Any, slots: Any, targets: Any) -> Any:
        if training.memory:
            shown = jnp.concatenate([shown, _recalled(training, weights, tricks)], axis=-1)
        scored = scores(jnp, weights, len(training.layers), shown.reshape(-1, shown.shape[-1]))
        taken = (scored * jax.nn.one_hot(slots.ravel(), scored.shape[-1])).sum(axis=-1)
        if training.reward == "win":
            return optax.sigmoid_binary_cross_entropy(taken, targets.ravel()).mean()
        return optax.l2_loss(taken, targets.ravel()).mean()

    def one_pass(weights: Weights, adam: Any, rate: float, batches: Any) -> tuple[Weights, Any]:
        def step(carried: tuple[Weights, Any], hands: Any) -> tuple[tuple[Weights, Any], None]:
            weights, adam = carried
            changes, adam = ADAM.update(jax.grad(loss)(weights, *hands), adam)
            return (jax.tree.map(lambda w, change: w - rate * change, weights, changes), adam), None

        return jax.lax.scan(step, (weights, adam), batches)[0]

    return jax.jit(one_pass)


def _recalled(training: Training, weights: Weights, tricks: Any) -> Any:
    """The last recurrent layer's state at each trick of each hand."""

    def read(memory: list[Any], trick: Any) -> tuple[list[Any], Any]:
        memory = remember(jnp, weights, memory, trick)
        return memory, memory[-1]

    blank = [jnp.zeros((len(tricks), width)) for width in training.memory]
    return jax.lax.scan(read, blank, tricks.swapaxes(0, 1))[1].swapaxes(0, 1)
