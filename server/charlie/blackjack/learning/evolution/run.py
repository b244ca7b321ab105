"""An evolution, one generation at a time."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.game import Array
from charlie.blackjack.kernel.shoe import random_state
from charlie.blackjack.learning.evolution.breeding import breed
from charlie.blackjack.learning.evolution.fitness import Trial, run_trial
from charlie.blackjack.learning.evolution.genome import CODE_NAMES, Genome
from charlie.blackjack.learning.evolution.settings import BadSettings, Settings
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.solver.score import chart_value, mistakes_in
from charlie.blackjack.strategy.chart import Chart
from charlie.headless.executors import Executor

_UPCARD_ODDS = np.array(full_shoe(1)) / 52
# Candidates times deals. Tasks stay short, so that stopping is prompt and workers share evenly.
_MOST_ROUNDS_IN_A_TRIAL = 10_000_000


@dataclass(frozen=True, slots=True)
class Generation:
    """`rounds` and `seconds` are since the start. Fitness is bets won a round; `ev` is exact."""

    number: int
    rounds: int
    seconds: float
    best_fitness: float
    mean_fitness: float
    ev: float
    wrong_cells: tuple[tuple[str, str], ...]
    chart: Chart


class Evolution:
    """Each upcard's column is a chromosome, selected on the chips won against that upcard.

    Randomness comes from the seed and the generation's number, so `genes` and `history` resume a
    run exactly. The solver fills in each `Generation`'s grades, which breeding never reads.
    """

    def __init__(
        self,
        rules: Rules,
        settings: Settings,
        seed: int,
        genes: Array | None = None,
        history: Iterable[Generation] = (),
    ) -> None:
        self.rules = rules
        self.settings = settings
        self.seed = seed
        self._genome = Genome(rules)
        if genes is None:
            genes = self._genome.random(self._random(0), settings.population)
        elif not self._genome.holds(genes, settings.population):
            raise BadSettings("the genes do not fit these rules and this population")
        self._state = (genes, list(history))
        self.best_ev = self._exact_ev(solved_game(rules).chart)

    @property
    def genes(self) -> Array:
        return self._state[0]

    @property
    def history(self) -> list[Generation]:
        return self._state[1]

    @property
    def chart(self) -> Chart:
        return self.history[-1].chart if self.history else self._genome.chart(self.genes[:, 0])

    @property
    def stopped_by(self) -> str | None:
        settings, history = self.settings, self.history
        if len(history) >= settings.generations:
            return "generations"
        recent = history[-settings.stagnation - 1 :]
        if 0 < settings.stagnation < len(history) and all(g.chart == self.chart for g in recent):
            return "stagnation"
        return "time" if history and 0 < settings.seconds <= history[-1].seconds else None

    def generations(self, executor: Executor) -> Iterator[Generation]:
        while not self.stopped_by:
            genes, generation = self._step(executor)
            self._state = (genes, [*self.history, generation])
            yield generation

    def _step(self, executor: Executor) -> tuple[Array, Generation]:
        started, number = time.perf_counter(), len(self.history) + 1
        deals = max(self.settings.rounds_in(number) // 10, 1)
        as_dealt, per_round = np.zeros((2, 10, self.settings.population))
        trials = list(self._trials(number, deals))
        for trial, winnings in zip(trials, executor.map(run_trial, trials), strict=True):
            as_dealt[trial.upcard] += winnings.as_dealt
            per_round[trial.upcard] += winnings.per_round * trial.deals / deals
        random = self._random(number)
        genes = np.array(
            [
                breed(column, fitness, self._genome, self.settings, random)
                for column, fitness in zip(self.genes, as_dealt, strict=True)
            ]
        )
        chart = self._genome.chart(self._genome.tidied(self._best_genes(as_dealt)))
        last = self.history[-1] if self.history else None
        return genes, Generation(
            number=number,
            rounds=(last.rounds if last else 0) + 10 * deals * self.settings.population,
            best_fitness=float((_UPCARD_ODDS * per_round.max(axis=1)).sum()),
            mean_fitness=float((_UPCARD_ODDS * per_round.mean(axis=1)).sum()),
            ev=self._exact_ev(chart),
            wrong_cells=self._wrong_cells(chart),
            chart=chart,
            seconds=(last.seconds if last else 0) + time.perf_counter() - started,
        )

    def _trials(self, number: int, deals: int) -> Iterator[Trial]:
        most = _MOST_ROUNDS_IN_A_TRIAL // self.settings.population
        for upcard, column in enumerate(self.genes):
            plays = self._genome.plays(upcard, column)
            for start in range(0, deals, most):
                seed, count = f"{self.seed}/{number}/{upcard}/{start}", min(most, deals - start)
                yield Trial(self.rules, upcard, plays, count, self.settings.boost, seed)

    def _best_genes(self, fitness: Array) -> Array:
        """The commonest code of each cell in the fitter half. A single winner is partly luck."""
        fitter = np.argsort(-fitness, axis=1, kind="stable")[:, : fitness.shape[1] // 2]
        genes = np.take_along_axis(self.genes, fitter[..., None], axis=1)
        votes: Array = (genes[..., None] == np.arange(len(CODE_NAMES))).sum(axis=1).argmax(axis=-1)
        return votes

    def _exact_ev(self, chart: Chart) -> float:
        return chart_value(chart, self.rules, full_shoe(self.rules.decks))

    def _wrong_cells(self, chart: Chart) -> tuple[tuple[str, str], ...]:
        mistakes = mistakes_in(chart, self.rules, full_shoe(self.rules.decks))
        return tuple(sorted((mistake.row, mistake.upcard) for mistake in mistakes))

    def _random(self, number: int) -> np.random.Generator:
        return np.random.default_rng(random_state(f"{self.seed}/breeding/{number}"))
