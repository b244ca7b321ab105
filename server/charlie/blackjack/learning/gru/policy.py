"""A trained recurrent player, in NumPy alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules

Array = NDArray[Any]

KIND = "gru"
BLOCK = 26
UNITS = 16
# The network forecasts the round and the insurance bet, in these fractions of a bet.
FORECAST_UNITS = np.array([0.01, 0.04], np.float32)
EDGE, INSURANCE = range(2)
# A state that remembers moves by little at each step.
READOUT_SCALE = 25.0
FEWEST_UNSEEN = 13
MAX_SPREAD = 1000
TOP_BET_EDGE = 0.02

_TOTALS, _LENGTHS = 22, 8
ROWS = 2 * _TOTALS * _LENGTHS
SHAPES = {
    "from_cards": (3 * UNITS, 10),
    "from_state": (3 * UNITS, UNITS),
    "bias": (3 * UNITS,),
    "state_bias": (UNITS,),
    "readout": (2, UNITS),
    "readout_bias": (2,),
    "depth_power": (),
    # By row, upcard and action: its gain over standing, then the slope on each forecast.
    "values": (ROWS, 10, 5, 3),
}

_SHARES = np.array(full_shoe(1), np.float32) / 52
_SCALES = 0.5 / np.sqrt(BLOCK * _SHARES * (1 - _SHARES))


def centred(counts: Array) -> Array:
    """A block's counts by rank, less those of an average block of its size."""
    counts = counts.astype(np.float32)
    inputs: Array = (counts - counts.sum(axis=-1, keepdims=True) * _SHARES) * _SCALES
    return inputs


def row_of(hand: Hand, rules: Rules) -> int:
    """Hands share their values by total, and under a Charlie rule by their number of cards."""
    length = min(len(hand), _LENGTHS - 1) if rules.charlie_cards else 0
    return (length * 2 + hand.soft) * _TOTALS + min(hand.total, _TOTALS - 1)


def bet_units(edge: Array, spread: int) -> Array:
    """In proportion to the edge, as Kelly's bets are, from 1 to `spread`."""
    units: Array = np.clip(np.rint(edge * (spread / TOP_BET_EDGE)), 1, spread)
    return units


@dataclass(frozen=True, slots=True)
class Policy:
    """`arrays` has the `SHAPES`, and `rules` are those that it trained on."""

    arrays: dict[str, Array]
    rules: Rules

    def read(self, state: Array, counts: Array) -> Array:
        """The GRU's state after one more block. Both may have leading axes."""
        cards = centred(counts) @ self.arrays["from_cards"].T + self.arrays["bias"]
        memory = state @ self.arrays["from_state"].T
        gates = 0.5 + 0.5 * np.tanh(0.5 * (cards + memory)[..., : 2 * UNITS])
        recalled = gates[..., :UNITS] * (memory[..., 2 * UNITS :] + self.arrays["state_bias"])
        fresh = np.tanh(cards[..., 2 * UNITS :] + recalled)
        after: Array = fresh + gates[..., UNITS:] * (state - fresh)
        return after

    def forecast(self, state: Array, rest: Array, unseen: Array | int) -> Array:
        """In `FORECAST_UNITS`, from the state after the whole blocks and the counts of the rest."""
        share = np.maximum(unseen, FEWEST_UNSEEN)[..., None] / (52 * self.rules.decks)
        signal = self.read(state, rest) @ self.arrays["readout"].T
        gain = READOUT_SCALE * share ** -self.arrays["depth_power"]
        forecast: Array = signal * gain + self.arrays["readout_bias"]
        return forecast

    def forecast_after(self, ranks: Array, decks: int) -> Array:
        """The forecast once these cards (values less one, along the last axis) have been seen."""
        cards = ranks[..., None] == np.arange(10)
        seen = ranks.shape[-1]
        whole = seen - seen % BLOCK
        state = np.zeros((*ranks.shape[:-1], UNITS), np.float32)
        for start in range(0, whole, BLOCK):
            state = self.read(state, cards[..., start : start + BLOCK, :].sum(axis=-2))
        return self.forecast(state, cards[..., whole:, :].sum(axis=-2), 52 * decks - seen)
