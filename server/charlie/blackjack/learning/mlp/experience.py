"""Playing rounds, and remembering every decision.

There are only about two thousand situations, so the replay memory is kept as counts and sums by
situation, action and next state. It loses nothing, and does not grow with the rounds played.
"""

from typing import NamedTuple

import numpy as np

from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.rule_tables import rule_tables
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.batch import Batch
from charlie.blackjack.kernel.decisions import BETTING, DECLINE, INSURE, INSURING
from charlie.blackjack.kernel.game import NO_CARDS, SPLIT
from charlie.blackjack.kernel.pieces import MOST_HANDS
from charlie.blackjack.learning.mlp.network import NO_HAND, OUTPUTS, Array, features
from charlie.blackjack.learning.mlp.settings import Settings
from charlie.blackjack.solver.compiled import compiled
from charlie.blackjack.solver.hands import RANK_LETTERS

_TABLES = 2048
_ACTIONS = len(OUTPUTS)
_NOBODY = -1
_INSURANCE = MOST_HANDS


class _Memory(NamedTuple):
    """A decision is an index by upcard, state and action."""

    tries: Array
    rewards: Array
    led_to: Array  # By decision, and the state of the next decision on the same hand.
    latest: Array  # By table: the last decision on each hand, and then on insurance.


class Experience:
    """The decisions made so far, and their rewards.

    `inputs` and `legal` have a row for each situation in which there is a choice.
    """

    def __init__(self, rules: Rules, settings: Settings, seed: int | str) -> None:
        self.rounds, self.won = 0, 0.0
        self._settings = settings
        self._batch = Batch(rules, _TABLES, seed)
        self._random = np.random.default_rng(list(str(seed).encode()))
        hands = [state.hand for state in self._batch.compiled.states]
        hands[NO_CARDS] = NO_HAND
        legal = self._batch.offered.copy()
        legal[:, NO_CARDS, INSURE] = legal[:, NO_CARDS, DECLINE] = rule_tables(rules).insurable
        self._choices = legal.any(axis=2)
        self.legal: Array = legal[self._choices]
        self.inputs: Array = np.array(
            [features(hands[s], Card(RANK_LETTERS[up])) for up, s in np.argwhere(self._choices)],
            np.float32,
        )
        self._memory = _Memory(
            tries=np.zeros(legal.size),
            rewards=np.zeros(legal.size),
            led_to=np.zeros((legal.size, len(hands))),
            latest=np.full((_TABLES, MOST_HANDS + 1), _NOBODY),
        )

    def play(self, rounds: int, values: Array, exploration: float) -> None:
        """Take the legal action of most value, or with chance `exploration` any legal one."""
        chances = exploration * self.legal / self.legal.sum(axis=1, keepdims=True)
        chances[np.arange(len(chances)), self._masked(values).argmax(axis=1)] += 1 - exploration
        running = chances.cumsum(axis=1)
        thresholds = np.ones((*self._choices.shape, _ACTIONS))
        thresholds[self._choices] = running / running[:, -1:]

        batch, memory, to_deal = self._batch, self._memory, rounds
        actions, active = np.zeros(_TABLES, np.int64), np.zeros(_TABLES, np.bool_)
        wins_only = self._settings.reward == "win"
        while True:
            luck = self._random.random(_TABLES)
            asked = (batch.phase, batch.upcard, batch.state, batch.ended)
            to_deal = _decide(memory, thresholds, luck, *asked, to_deal, actions, active)
            if not active.any():
                break
            batch.step(actions, active)
            results = (batch.finished, batch.hand_won, batch.insurance_won)
            self.won += _credit(memory, active, *results, wins_only)
        self.rounds += rounds

    def targets(self, values: Array) -> tuple[Array, Array]:
        """The mean Q-learning target of each action, given today's values, and its tries."""
        shape = (*self._choices.shape, _ACTIONS)
        best = np.zeros(self._choices.shape)
        best[self._choices] = self._masked(values).max(axis=1)
        later = np.einsum("usan,un->usa", self._memory.led_to.reshape(*shape, -1), best)
        sums = self._memory.rewards.reshape(shape) + self._settings.discount * later
        if self._settings.reward == "win":
            sums[..., SPLIT] /= 2  # Chips add up over the two hands, but a chance is their mean.
        tries = self._memory.tries.reshape(shape)[self._choices]
        return sums[self._choices] / np.maximum(tries, 1), tries

    def _masked(self, values: Array) -> Array:
        return np.where(self.legal, values, -np.inf)


@compiled
def _decide(
    memory: _Memory,
    thresholds: Array,
    luck: Array,
    phase: Array,
    upcard: Array,
    states: Array,
    ended: Array,
    to_deal: int,
    actions: Array,
    active: Array,
) -> int:
    """Fill in `actions` and `active`, and give the number of rounds still to deal."""
    for table in range(len(actions)):
        if phase[table] == BETTING:
            active[table] = to_deal > 0
            to_deal -= active[table]
            continue
        insuring = phase[table] == INSURING
        state = NO_CARDS if insuring else states[table]
        hand = _INSURANCE if insuring else ended[table]
        action = 0
        for passed in range(_ACTIONS - 1):
            action += luck[table] >= thresholds[upcard[table], state, passed]
        decision = (upcard[table] * thresholds.shape[1] + state) * _ACTIONS + action
        memory.tries[decision] += 1
        if memory.latest[table, hand] != _NOBODY:
            memory.led_to[memory.latest[table, hand], state] += 1
        memory.latest[table, hand] = decision
        if action == SPLIT:  # The new hand comes next, and answers to this decision too.
            for later in range(MOST_HANDS - 1, hand, -1):
                memory.latest[table, later] = memory.latest[table, later - 1]
        actions[table] = action
    return to_deal


@compiled
def _credit(
    memory: _Memory,
    active: Array,
    finished: Array,
    hand_won: Array,
    insurance_won: Array,
    wins_only: bool,
) -> float:
    """Reward the last decision on each settled hand, and give the bets won in all."""
    total = 0.0
    for table in range(len(active)):
        if active[table] and finished[table]:
            for hand in range(MOST_HANDS + 1):
                won = insurance_won[table] if hand == _INSURANCE else hand_won[table, hand]
                total += won
                if wins_only and hand != _INSURANCE:
                    won = 1.0 if won > 0 else 0.0
                if memory.latest[table, hand] != _NOBODY:
                    memory.rewards[memory.latest[table, hand]] += won
                    memory.latest[table, hand] = _NOBODY
    return total
