"""The network in training, on JAX."""

from typing import Any

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
import optax

from charlie.blackjack.learning.mlp.network import INPUTS, OUTPUTS, Array, Layers

_WIDTH, _DEPTH = 96, 2
_LEARNING_RATE, _LAST_LEARNING_RATE = 6e-3, 1e-4
_ADAM = optax.scale_by_adam(b2=0.99)


class Fitter:
    def __init__(self, inputs: Array, updates: int, seed: int) -> None:
        key = jax.random.key(np.random.default_rng(list(str(seed).encode())).integers(2**31))
        self._network = eqx.nn.MLP(INPUTS, len(OUTPUTS), _WIDTH, _DEPTH, key=key)
        self._moments = _ADAM.init(eqx.filter(self._network, eqx.is_array))
        self._inputs, self._updates, self._done = jnp.asarray(inputs), updates, 0

    def layers(self) -> Layers:
        return [(np.array(layer.weight), np.array(layer.bias)) for layer in self._network.layers]

    def values(self) -> Array:
        return np.array(_values(self._network, self._inputs))

    def fit(self, targets: Array, tries: Array, until: int) -> None:
        """Take full-batch steps towards fixed targets, until so many have been taken in all."""
        # Weighing by tries alone would leave the rare hands, such as pairs, badly fitted.
        weights = np.sqrt(tries)
        weights /= max(weights.sum(), 1)
        lesson = (self._inputs, jnp.asarray(targets, "float32"), jnp.asarray(weights, "float32"))
        span = jnp.array([self._done, until, self._updates])
        self._network, self._moments = _descend(self._network, self._moments, lesson, span)
        self._done = until


@eqx.filter_jit
def _values(network: eqx.nn.MLP, inputs: jax.Array) -> jax.Array:
    return jax.vmap(network)(inputs)


@eqx.filter_jit
def _descend(
    network: eqx.nn.MLP, moments: Any, lesson: tuple[jax.Array, ...], span: jax.Array
) -> tuple[eqx.nn.MLP, Any]:
    inputs, targets, weights = lesson
    start, stop, updates = span
    parameters, structure = eqx.partition(network, eqx.is_array)
    rate = optax.cosine_decay_schedule(_LEARNING_RATE, 1, _LAST_LEARNING_RATE / _LEARNING_RATE)

    def loss(parameters: Any) -> jax.Array:
        values = _values(eqx.combine(parameters, structure), inputs)
        return jnp.sum(weights * (values - targets) ** 2)

    def step(number: jax.Array, carried: tuple[Any, Any]) -> tuple[Any, Any]:
        parameters, moments = carried
        direction, moments = _ADAM.update(jax.grad(loss)(parameters), moments)
        change = optax.tree.scale(-rate(number / updates), direction)
        return optax.apply_updates(parameters, change), moments

    parameters, moments = jax.lax.fori_loop(start, stop, step, (parameters, moments))
    return eqx.combine(parameters, structure), moments
