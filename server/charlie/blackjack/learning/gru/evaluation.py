"""Measuring a trained player: its winnings on new shoes, and the weight that it gives each rank."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.forecast_play import Tables, count_between, new_seat, play_round
from charlie.blackjack.kernel.game import compile_rules
from charlie.blackjack.kernel.shoe import new_shoe, random_state
from charlie.blackjack.learning.gru.policy import (
    BLOCK,
    EDGE,
    FORECAST_UNITS,
    UNITS,
    Array,
    Policy,
    bet_units,
    row_of,
)

_TABLES = 512
_WEIGHED_SHOES = 256


@dataclass(frozen=True, slots=True)
class Winnings:
    """In units of the smallest bet, per round. `margin` is half the 95% interval."""

    rounds: int
    ev: float
    margin: float
    mean_bet: float


def played_rounds(
    policy: Policy, rules: Rules, spread: int, size: int, seed: int | str
) -> Iterator[tuple[Array, Tables]]:
    """The bets and the tables after each round at `size` heads-up tables, for ever."""
    compiled, shoe = compile_rules(rules), new_shoe(rules, seed)
    game, seat = compiled.game, new_seat(compiled, row_of)
    seeds = np.random.SeedSequence(random_state(seed)).generate_state(4 * size, np.uint64)
    seen, read = np.zeros((2, size), np.int64)
    cards, marks = np.tile(shoe.cards, (size, 1)), np.tile(shoe.marks, (size, 1))
    tables = Tables(cards, marks, seeds.reshape(size, 4), seen, np.zeros(size))
    states, values = np.zeros((size, UNITS), np.float32), policy.arrays["values"].astype(float)
    while True:
        states[seen == 0], read[seen == 0] = 0, 0
        while (due := seen - read >= BLOCK).any():
            block = _counts(cards, read, read + BLOCK * due)
            states[due] = policy.read(states[due], block[due])
            read += BLOCK * due
        forecasts = policy.forecast(states, _counts(cards, read, seen), cards.shape[1] - seen)
        play_round(game, shoe, seat, values, tables, forecasts)
        yield bet_units(forecasts[:, EDGE] * FORECAST_UNITS[EDGE], spread), tables


def _counts(cards: Array, begin: Array, end: Array) -> Array:
    counts = np.zeros((len(cards), 10), np.float32)
    count_between(cards, begin, end, counts)
    return counts


def winnings(policy: Policy, rules: Rules, spread: int, rounds: int, seed: int) -> Winnings:
    """Play at least `rounds`, never sitting out. The interval is over independent tables."""
    each = -(-rounds // _TABLES)
    won, staked = np.zeros((2, _TABLES))
    for bets, tables in islice(played_rounds(policy, rules, spread, _TABLES, f"test/{seed}"), each):
        won += bets * tables.won / each
        staked += bets / each
    margin = 1.965 * won.std(ddof=1) / _TABLES**0.5
    return Winnings(each * _TABLES, float(won.mean()), float(margin), float(staked.mean()))


def rank_weights(policy: Policy, rules: Rules) -> Array:
    """How one more ace, ... ten seen moves the predicted edge, half way to the cut card."""
    shoes = np.tile(new_shoe(rules, 0).cards, (_WEIGHED_SHOES, 1))
    seen = np.random.default_rng(0).permuted(shoes, axis=1)[:, : rules.cut_card // 2]
    before = policy.forecast_after(seen, rules.decks)
    after = [np.column_stack([seen, np.full(len(seen), rank)]) for rank in range(10)]
    moves = policy.forecast_after(np.array(after), rules.decks) - before
    weights: Array = moves[..., EDGE].mean(axis=1) * FORECAST_UNITS[EDGE]
    return weights
