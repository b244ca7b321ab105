"""A Q-learning run: play, fit, and now and then be graded. Grades never reach the learner."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.learning.mlp.experience import Experience
from charlie.blackjack.learning.mlp.fitting import Fitter
from charlie.blackjack.learning.mlp.network import Layers, playbook_of
from charlie.blackjack.learning.mlp.settings import Settings
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.solver.score import chart_value

CHECKPOINTS = 10
# Between stages the values that it acts on, and those in its targets, are refreshed.
_STAGES = 6 * CHECKPOINTS
_LAST_EXPLORATION = 0.3
_RANDOM_ROUNDS = 500_000


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """`ev` is its chart's, exactly. `leads` is that less each rival's and its earlier selves'."""

    rounds: int
    seconds: float
    ev: float
    insures: bool
    leads: dict[str, float]
    layers: Layers


class QLearning:
    def __init__(self, rules: Rules, settings: Settings, seed: int) -> None:
        self._started = time.monotonic()
        self.rules, self.settings, self.seed = rules, settings, seed
        self.rivals = {"random": self._random_ev(), **dict(self._chart_evs("dealer", "basic"))}
        self.history: list[Checkpoint] = []

    def checkpoints(self, on_rounds: Callable[[int], None] | None = None) -> Iterator[Checkpoint]:
        experience = Experience(self.rules, self.settings, self.seed)
        fitter = Fitter(experience.inputs, self.settings.updates, self.seed)
        for stage in range(1, _STAGES + 1):
            values = fitter.values()
            # Early stages are short, since little can be learned from acting on a poor network.
            rounds = -(-self.settings.rounds * stage**3 // _STAGES**3) - experience.rounds
            experience.play(rounds, values, max(1 - 2 * stage / _STAGES, _LAST_EXPLORATION))
            fitter.fit(*experience.targets(values), self.settings.updates * stage // _STAGES)
            if on_rounds:
                on_rounds(experience.rounds)
            if stage % (_STAGES // CHECKPOINTS) == 0:
                self.history.append(self._graded(fitter.layers(), experience.rounds))
                yield self.history[-1]

    def _graded(self, layers: Layers, rounds: int) -> Checkpoint:
        playbook = playbook_of(layers, self.rules)
        ev = chart_value(playbook.chart, self.rules, full_shoe(self.rules.decks))
        rivals = dict(self.rivals)
        if earlier := [checkpoint.ev for checkpoint in self.history]:
            rivals |= {"previous": earlier[-1], "best_earlier": max(earlier)}
        leads = {name: ev - theirs for name, theirs in rivals.items()}
        seconds = time.monotonic() - self._started
        return Checkpoint(rounds, seconds, ev, playbook.insures_at(0), leads, layers)

    def _random_ev(self) -> float:
        """Random play has no chart for the solver, so it is simulated."""
        table = Experience(self.rules, Settings(), "random")
        table.play(_RANDOM_ROUNDS, np.zeros(table.legal.shape), exploration=1)
        return table.won / table.rounds

    def _chart_evs(self, *names: str) -> Iterator[tuple[str, float]]:
        registry, shoe = BlackjackRegistry.discover(), full_shoe(self.rules.decks)
        for name in names:
            if playbook := registry.create_bot(name).playbook(self.rules, 1, 1):
                yield name, chart_value(playbook.chart, self.rules, shoe)
