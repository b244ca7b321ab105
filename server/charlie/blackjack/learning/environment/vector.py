"""Many tables at once, on the compiled kernel."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.listed_cards import ListedCards
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.rules import RulesLike
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.kernel.batch import Batch, random_states
from charlie.blackjack.kernel.decisions import (
    ANSWERS,
    BETTING,
    DECLINE,
    INSURE,
    INSURING,
    OVER,
    PLAYING,
)
from charlie.blackjack.kernel.game import STAND, Array, compile_rules
from charlie.blackjack.learning.environment.design import (
    HAND_FIELDS,
    HANDS,
    SEEN,
    UPCARD,
    Design,
    hand_fields,
)
from charlie.blackjack.learning.environment.stacked_batch import StackedBatch
from charlie.blackjack.learning.environment.starting_hand import BadReset, read_starting_hand
from charlie.blackjack.solver.hands import RANK_LETTERS
from charlie.core.errors import CharlieError, brief, unknown
from charlie.core.scalars import plain
from charlie.core.session import Session


class CharlieVectorEnv(VectorEnv[Array, Array, Array]):
    """`CharlieEnv` at `num_envs` tables. Each resets on the step after its round ends."""

    metadata = {  # noqa: RUF012
        "render_modes": ["rgb_array"],
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike = "classic",
        bets: Sequence[int] | None = None,
        seen: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if num_envs < 1:
            raise CharlieError("the vector form takes one table or more")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise CharlieError(unknown("render_mode", render_mode, self.metadata["render_modes"]))
        self.render_mode = render_mode
        design = self._design = Design(rules, bets, seen)
        self.num_envs = num_envs
        self.single_observation_space = design.observation_space
        self.single_action_space = design.action_space
        self.observation_space = batch_space(design.observation_space, num_envs)
        self.action_space = batch_space(design.action_space, num_envs)
        self._batch: StackedBatch | None = None
        self._units = np.ones(num_envs)
        # Each table's answers in this round, which are kept only for rendering.
        self._answers: list[list[int]] = [[] for _ in range(num_envs if render_mode else 0)]

        # A row for each hand's state in play, the same again for insurance, then three specials.
        compiled = compile_rules(design.rules)
        states = compiled.states
        self._states = len(states)
        self._betting, self._nothing_to_do, self._over = 2 * len(states) + np.arange(3)
        self._rows = np.zeros((self._over + 1, design.width), np.float32)
        masks = np.zeros((10, self._over + 1, design.actions), np.int8)
        self._rows[:, 0] = (
            [PLAYING] * len(states) + [INSURING] * len(states) + [BETTING, PLAYING, OVER]
        )
        self._rows[: self._betting, HAND_FIELDS] = [hand_fields(state.hand) for state in states] * 2
        masks[:, : len(states), : len(ANSWERS)] = compiled.offered(ANSWERS)
        masks[:, len(states) : self._betting, [INSURE, DECLINE]] = 1
        masks[:, self._betting, len(ANSWERS) :] = 1
        masks[:, [self._nothing_to_do, self._over], STAND] = 1
        self._masks = masks.reshape(-1, design.actions)
        self._units_by_action = np.array([min(design.bets or [1])] * len(ANSWERS) + [*design.bets])
        self._row = np.full(num_envs, self._over)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """Start a round at every table, or at those in `options["reset_mask"]`.

        A table keeps its shoe unless it is given a seed: the one for all, or its own in a list.
        `options["hand"]` and `options["upcard"]` start the round with those cards.
        """
        start = read_starting_hand(options, self._design.rules.decks, ["reset_mask"])
        chosen, seed = self._checked_mask((options or {}).get("reset_mask")), plain(seed)
        seeds = {} if seed is None or isinstance(seed, int) else self._checked_seeds(seed)
        super().reset(seed=seed if isinstance(seed, int) else None)
        batch, stand = self._batch, np.full(self.num_envs, STAND)
        if batch is None:
            batch = self._batch = StackedBatch(self._design.rules, self.num_envs, self._new_seed())
        else:
            while (playing := chosen & (batch.phase != BETTING)).any():
                batch.step(stand, playing)  # An abandoned round stands, as in the single form.
            if isinstance(seed, int):
                batch.reseed(chosen, random_states(self._new_seed(), self.num_envs)[chosen])
        for table, own_seed in seeds.items():
            if chosen[table]:
                batch.reseed(np.array([table]), random_states(own_seed, 1))
        batch.start_with(chosen, start)
        self._row = np.where(chosen, self._over, self._row)
        observations, *_, info = self._advance(batch, stand, chosen)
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
        return self._advance(batch, actions, np.ones(self.num_envs, np.bool_))

    def render(self) -> Any:
        """A picture of each table. The kernel's cards have values, but no suits or faces."""
        if self.render_mode is None:
            return None
        if self._batch is None:
            raise ResetNeeded("there is nothing to render; call reset")
        from charlie.blackjack.learning.environment.picture import picture_of

        rounds = (self._replayed(self._batch, table) for table in range(self.num_envs))
        return tuple(picture_of(round_, self._design.bets, suits=False) for round_ in rounds)

    def _advance(
        self, batch: Batch, actions: Array, chosen: Array
    ) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Step the `chosen` tables, and observe them all."""
        before, sizing = self._row, bool(self._design.bets)
        restarting, undecided = before == self._over, before == self._nothing_to_do
        dealing = before == self._betting if sizing else restarting
        answers_at = self._mask_rows(batch, before) * self._design.actions
        illegal = (self._masks.take(answers_at + actions) == 0) & ~restarting
        if sizing:
            self._units = np.where(dealing & chosen, self._units_by_action[actions], self._units)
        batch.step(actions, chosen & (~(undecided | restarting) if sizing else ~undecided))
        for table, answers in enumerate(self._answers):
            if chosen[table]:
                answers[:] = [] if dealing[table] else [*answers, actions[table]]

        row = batch.state + self._states * (batch.phase == INSURING)
        row = np.where(batch.finished, np.where(dealing, self._nothing_to_do, self._over), row)
        row = np.where(restarting, self._betting, row) if sizing else row
        self._row = row = np.where(chosen, row, before)
        terminated = row == self._over
        observations = self._rows.take(row, axis=0)
        has_hand = row < self._betting
        observations[:, UPCARD] = (batch.upcard + 1) * has_hand
        observations[:, HANDS] = (batch.ended + batch.waiting + 1) * has_hand
        if self._design.shows_seen:
            observations[:, SEEN:] = batch.seen
        everywhere = np.ones(self.num_envs, np.bool_)
        info = {
            "action_mask": self._masks.take(self._mask_rows(batch, row), axis=0),
            "_action_mask": everywhere,
            "illegal_action": illegal,
            "_illegal_action": everywhere,
        }
        return observations, batch.won * self._units * terminated, terminated, ~everywhere, info

    def _mask_rows(self, batch: Batch, rows: Array) -> Array:
        """The rows of `_masks`, which repeats those of `_rows` for each upcard."""
        return batch.upcard * len(self._rows) + rows

    def _replayed(self, batch: Batch, table: int) -> Round | None:
        """A table's round, played again as a `Round`, since the kernel keeps no hand's cards."""
        if self._row[table] == self._betting:
            return None
        cards = [Card(RANK_LETTERS[rank]) for rank in batch.round_cards(table)]
        session = Session(ListedCards(self._design.rules, cards))
        round_ = session.begin([Stake(0, 1)])
        session.deal()
        for answer in self._answers[table]:
            if round_.turn:
                legal = answer < len(ANSWERS) and ANSWERS[answer] in round_.turn.actions
                session.play(ANSWERS[answer] if legal else None)
        if self._row[table] == self._over:
            session.settle()
        return round_

    def _new_seed(self) -> str:
        return self.np_random.bytes(16).hex()

    def _checked_mask(self, mask: object) -> Array:
        chosen = np.ones(self.num_envs, np.bool_) if mask is None else np.asarray(mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise BadReset(f"reset_mask is {self.num_envs} booleans, not {brief(mask)}")
        if self._batch is None and not chosen.all():
            raise ResetNeeded("reset every table once, before using reset_mask")
        return chosen

    def _checked_seeds(self, given: object) -> dict[int, int]:
        """The seeds in a list, by table."""
        seeds = [plain(seed) for seed in given] if isinstance(given, Iterable) else []
        whole = all(seed is None or (type(seed) is int and seed >= 0) for seed in seeds)
        if len(seeds) != self.num_envs or not whole:
            raise BadReset(
                f"seed is a whole number from 0, or a list of {self.num_envs}, not {brief(given)}"
            )
        return {table: seed for table, seed in enumerate(seeds) if seed is not None}
