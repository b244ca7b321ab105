"""Many tables at once, on the compiled kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from charlie.game.errors import CharlieError
from charlie.game.rules import RulesLike
from charlie.learning.environment.design import (
    HAND_FIELDS,
    HANDS,
    SEEN,
    UPCARD,
    Design,
    hand_fields,
)
from charlie.simulator.kernel.batch import Batch
from charlie.simulator.kernel.decisions import (
    ANSWERS,
    BETTING,
    DECLINE,
    INSURE,
    INSURING,
    OVER,
    PLAYING,
)
from charlie.simulator.kernel.game import STAND, Array, compile_rules


class CharlieVectorEnv(VectorEnv[Array, Array, Array]):
    """`CharlieEnv` at `num_envs` tables. Each resets on the step after its round ends."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike = "classic",
        bets: Sequence[int] | None = None,
        seen: bool = False,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None or num_envs < 1:
            raise CharlieError("the vector form takes one table or more, and does not render")
        design = self._design = Design(rules, bets, seen)
        self.num_envs = num_envs
        self.single_observation_space = design.observation_space
        self.single_action_space = design.action_space
        self.observation_space = batch_space(design.observation_space, num_envs)
        self.action_space = batch_space(design.action_space, num_envs)
        self._batch: Batch | None = None

        # A row for each hand's state in play, the same again for insurance, then three specials.
        states = compile_rules(design.rules).states
        self._states = len(states)
        self._betting, self._nothing_to_do, self._over = 2 * len(states) + np.arange(3)
        self._rows = np.zeros((self._over + 1, design.width), np.float32)
        self._masks = np.zeros((self._over + 1, design.actions), np.int8)
        self._rows[:, 0] = (
            [PLAYING] * len(states) + [INSURING] * len(states) + [BETTING, PLAYING, OVER]
        )
        self._rows[: self._betting, HAND_FIELDS] = [hand_fields(state.hand) for state in states] * 2
        self._masks[: len(states), : len(ANSWERS)] = [
            [a in s.offered for a in ANSWERS] for s in states
        ]
        self._masks[len(states) : self._betting, [INSURE, DECLINE]] = 1
        self._masks[self._betting, len(ANSWERS) :] = 1
        self._masks[[self._nothing_to_do, self._over], STAND] = 1
        self._units_by_action = np.array([min(design.bets or [1])] * len(ANSWERS) + [*design.bets])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._batch = Batch(self._design.rules, self.num_envs, self.np_random.bytes(16).hex())
        self._row = np.full(self.num_envs, self._over)
        self._units = np.ones(self.num_envs)
        observations, _, _, _, info = self.step(np.zeros(self.num_envs, np.int64))
        return observations, {name: info[name] for name in ("action_mask", "_action_mask")}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        batch, actions = self._batch, np.asarray(actions, np.int64)
        if batch is None:
            raise ResetNeeded("call reset first")
        if (
            actions.shape != (self.num_envs,)
            or not 0 <= actions.min() <= actions.max() < self._design.actions
        ):
            raise CharlieError(
                f"give {self.num_envs} actions, each from 0 to {self._design.actions - 1}"
            )
        before, sizing = self._row, bool(self._design.bets)
        restarting, undecided = before == self._over, before == self._nothing_to_do
        dealing = before == self._betting if sizing else restarting
        illegal = (self._masks.take(before * self._design.actions + actions) == 0) & ~restarting
        if sizing:
            self._units = np.where(dealing, self._units_by_action[actions], self._units)
        batch.step(actions, ~(undecided | restarting) if sizing else ~undecided)

        row = batch.state + self._states * (batch.phase == INSURING)
        row = np.where(batch.finished, np.where(dealing, self._nothing_to_do, self._over), row)
        self._row = row = np.where(restarting, self._betting, row) if sizing else row
        terminated = row == self._over
        observations = self._rows.take(row, axis=0)
        has_hand = row < self._betting
        observations[:, UPCARD] = (batch.upcard + 1) * has_hand
        observations[:, HANDS] = (batch.ended + batch.waiting + 1) * has_hand
        if self._design.shows_seen:
            observations[:, SEEN:] = batch.seen
        everywhere = np.ones(self.num_envs, np.bool_)
        info = {
            "action_mask": self._masks.take(row, axis=0),
            "_action_mask": everywhere,
            "illegal_action": illegal,
            "_illegal_action": everywhere,
        }
        return observations, batch.won * self._units * terminated, terminated, ~everywhere, info
