"""Selection, crossover and mutation of one upcard's columns."""

import numpy as np

from charlie.blackjack.kernel.game import Array
from charlie.blackjack.learning.evolution.genome import Genome
from charlie.blackjack.learning.evolution.settings import Settings


def breed(
    column: Array, fitness: Array, genome: Genome, settings: Settings, random: np.random.Generator
) -> Array:
    """The next generation of `column`, whose genes are by candidate and row."""
    children = len(column) - settings.elites
    mothers, fathers = select(fitness, settings, random, 2 * children).reshape(2, children)
    mothers_share = np.full(children, 0.5)
    if settings.crossover == "proportional":
        weights = shifted(fitness)
        mothers_share = weights[mothers] / (weights[mothers] + weights[fathers])
    from_mother = random.random((children, column.shape[1])) < mothers_share[:, None]
    offspring = np.where(from_mother, column[mothers], column[fathers])
    elites = column[np.argsort(-fitness, kind="stable")[: settings.elites]]
    return np.vstack([elites, mutate(offspring, genome, settings, random)])


def select(fitness: Array, settings: Settings, random: np.random.Generator, count: int) -> Array:
    """The indices of `count` parents."""
    if settings.selection == "tournament":
        rivals = random.integers(len(fitness), size=(count, settings.tournament_size))
        winners: Array = rivals[np.arange(count), fitness[rivals].argmax(axis=1)]
        return winners
    if settings.selection == "ranked":
        # Equals share the mean of their ranks.
        ordered = np.sort(fitness)
        weights = (
            np.searchsorted(ordered, fitness) + np.searchsorted(ordered, fitness, "right") + 1.0
        )
    else:
        weights = shifted(fitness)
    return random.choice(len(fitness), count, p=weights / weights.sum())


def shifted(fitness: Array) -> Array:
    """Positive weights for scores of any sign. The worst keeps a sliver of a chance."""
    above_worst: Array = fitness - fitness.min()
    return above_worst + (above_worst.max() / 100 or 1)


def mutate(genes: Array, genome: Genome, settings: Settings, random: np.random.Generator) -> Array:
    """Change the same number of cells, at least one and any alike, in each column that mutates."""
    if not settings.mutation_impact:
        return genes
    cells = max(round(settings.mutation_impact * genes.shape[1]), 1)
    chosen = random.random(genes.shape).argsort(axis=1) < cells
    chosen &= random.random((len(genes), 1)) < settings.mutation_rate
    return np.where(chosen, genome.altered(random, genes), genes)
