"""Learning to bet and to play at once, from chips alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import equinox as eqx
import jax
import jax.numpy as jnp
import numpy as np
import optax

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.forecast_play import (
    DEALS,
    INSURANCE_OFFERS,
    INSURANCE_WON,
    WON,
    new_seat,
    practise,
)
from charlie.blackjack.kernel.game import compile_rules
from charlie.blackjack.kernel.shoe import new_shoe, random_state
from charlie.blackjack.learning.gru.policy import (
    BLOCK,
    EDGE,
    FORECAST_UNITS,
    INSURANCE,
    READOUT_SCALE,
    SHAPES,
    UNITS,
    Array,
    Policy,
    centred,
    row_of,
)

_STATES_PER_STEP = 1152
_FEWEST_STEPS = 100
_LEARNING_RATE = 0.006
# The network waits while the play is so poor that its losses would drown the shoe's effect.
_SHARE_OF_PLAY_ALONE = 0.02
_REMEMBER = 4.0
# A slope needs about this many trials before it is believed.
_RIDGE = np.diag([1.0, 1000.0, 1000.0])
_STEPS_BETWEEN_FITS = 16


class Network(eqx.Module):
    """The twin in JAX of `Policy.read` and `Policy.forecast`."""

    cell: eqx.nn.GRUCell
    readout: jax.Array
    readout_bias: jax.Array
    depth_power: jax.Array

    def __init__(self, random: np.random.Generator) -> None:
        cell = eqx.nn.GRUCell(10, UNITS, key=jax.random.key(random.integers(2**31)))
        bias = np.repeat(np.array([0, _REMEMBER, 0], np.float32), UNITS)
        biases = (jnp.asarray(bias), jnp.zeros(UNITS))
        self.cell = eqx.tree_at(lambda cell: (cell.bias, cell.bias_n), cell, biases)
        self.readout = jnp.asarray(random.normal(0, 0.1, (2, UNITS)), jnp.float32)
        self.readout_bias = jnp.zeros(2)
        self.depth_power = jnp.zeros(())

    def __call__(self, blocks: jax.Array, rests: jax.Array, unseen: jax.Array) -> jax.Array:
        """A forecast part of the way through each block of a shoe. `unseen` is a share of it."""

        def read(state: jax.Array, block: jax.Array) -> tuple[jax.Array, jax.Array]:
            return self.cell(block, state), state

        _, before = jax.lax.scan(read, jnp.zeros(UNITS), blocks)
        signal = jax.vmap(self.cell)(rests, before) @ self.readout.T
        gain = READOUT_SCALE * jnp.power(unseen[:, None], -self.depth_power)
        return jnp.add(signal * gain, self.readout_bias)

    def arrays(self) -> dict[str, Array]:
        named = {
            "from_cards": self.cell.weight_ih,
            "from_state": self.cell.weight_hh,
            "bias": self.cell.bias,
            "state_bias": self.cell.bias_n,
            "readout": self.readout,
            "readout_bias": self.readout_bias,
            "depth_power": self.depth_power,
        }
        return {name: np.asarray(array) for name, array in named.items()}


@dataclass(frozen=True, slots=True)
class Step:
    """The player after `rounds`."""

    rounds: int
    policy: Policy


def train(rules: Rules, rounds: int, seed: int) -> Iterator[Step]:
    """Gives the player now and then, and at the end. `rounds` is rounded up to a whole step."""
    random = np.random.default_rng(random_state(f"gru/{seed}"))
    compiled, shoe = compile_rules(rules), new_shoe(rules, f"deals/{seed}")
    game, seat = compiled.game, new_seat(compiled, row_of)
    deepest = min(max(rules.cut_card - 1, 0), len(shoe.cards) - BLOCK)
    blocks = deepest // BLOCK + 1
    shoes = max(min(_STATES_PER_STEP, rounds // (DEALS * _FEWEST_STEPS)) // blocks, 1)
    per_step = shoes * blocks * DEALS
    steps = -(-rounds // per_step)
    waits = int(steps * _SHARE_OF_PLAY_ALONE)

    network = Network(random)
    optimiser = optax.adam(optax.cosine_decay_schedule(_LEARNING_RATE, steps - waits))
    momentum = optimiser.init(network)
    values = np.zeros(SHAPES["values"])
    moments = np.zeros((*values.shape, 4))

    @jax.jit
    def learn(network: Network, momentum: Any, inputs: Any, results: Array) -> tuple[Network, Any]:
        updates, momentum = optimiser.update(jax.grad(_loss)(network, inputs, results), momentum)
        return eqx.apply_updates(network, updates), momentum

    fitted = 0
    for step in range(1, steps + 1):
        cards = random.permuted(np.tile(shoe.cards, (shoes, 1)), axis=1)
        depths, inputs = _shoe_states(cards, deepest, random)
        forecasts = np.asarray(_forecasts(network, inputs), np.float64)
        results = np.zeros((shoes, blocks, 3))
        practise(game, shoe, seat, values, cards, depths, forecasts, results, moments)
        if step > waits:
            network, momentum = learn(network, momentum, inputs, results)
        if step - fitted >= min(_STEPS_BETWEEN_FITS, step // 8) or step == steps:
            values = _fit(moments)
            # A trial counts by the square of its step, as the early ones followed worse play.
            moments *= ((fitted + 1) / (step + 1)) ** 2
            fitted = step
            arrays = network.arrays() | {"values": values.astype(np.float32)}
            yield Step(step * per_step, Policy(arrays, rules))


def _shoe_states(cards: Array, deepest: int, random: np.random.Generator) -> tuple[Array, Any]:
    """A depth within each block of each shoe, and the network's inputs for them."""
    starts = np.arange(0, deepest + 1, BLOCK)
    shape = (len(cards), len(starts))
    depths = random.integers(starts, np.minimum(starts + BLOCK, deepest + 1), shape)
    slots = np.arange(depths.size).reshape(*shape, 1) * 10
    slots = slots + cards[:, : len(starts) * BLOCK].reshape(*shape, BLOCK)
    shown = np.arange(BLOCK) < (depths - starts)[..., None]
    blocks, rests = (
        centred(np.bincount(some, minlength=depths.size * 10).reshape(*shape, 10))
        for some in (slots.ravel(), slots[shown])
    )
    return depths, (blocks, rests, (1 - depths / cards.shape[1]).astype(np.float32))


@jax.jit
def _forecasts(network: Network, inputs: Any) -> jax.Array:
    return jax.vmap(network)(*inputs)


def _loss(network: Network, inputs: Any, results: jax.Array) -> jax.Array:
    """The squared error over every round and every offer of insurance, less a constant."""
    bets = _forecasts(network, inputs) * FORECAST_UNITS
    edge, insurance = bets[..., EDGE], bets[..., INSURANCE]
    rounds = edge * (DEALS * edge - 2 * results[..., WON])
    offers = insurance * (
        results[..., INSURANCE_OFFERS] * insurance - 2 * results[..., INSURANCE_WON]
    )
    return jnp.mean(rounds + offers)


def _fit(moments: Array) -> Array:
    """Each action's gain over standing, as a ridge regression on the forecasts."""
    values = np.zeros(SHAPES["values"])
    tried = moments[..., 0, 0] > 0
    sums = moments[tried]
    values[tried] = np.linalg.solve(sums[..., :3] + _RIDGE, sums[..., 3:])[..., 0]
    return values
