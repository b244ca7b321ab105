"""The genetic algorithm and its operators."""

import numpy as np
import pytest

import charlie
from charlie import Rules
from charlie.blackjack.game.rules import PRESETS
from charlie.blackjack.kernel.game import compile_rules
from charlie.blackjack.learning.evolution import breeding
from charlie.blackjack.learning.evolution.fitness import Trial, run_trial
from charlie.blackjack.learning.evolution.genome import CODE_NAMES, Genome
from charlie.blackjack.learning.evolution.run import Evolution
from charlie.blackjack.learning.evolution.settings import BadSettings, Settings
from charlie.blackjack.solver.cache import solved_game
from charlie.headless.executors import InProcess

SELECTIONS = ("tournament", "roulette", "ranked")
SMALL = {"population": 40, "rounds": 2000, "final_rounds": 10_000, "generations": 60}
CLASSIC = Rules()


def evolve(rules=CLASSIC, seed=1, **settings):
    evolution = Evolution(rules, Settings(**SMALL | settings), seed)
    list(evolution.generations(InProcess()))
    return evolution


@pytest.mark.parametrize("crossover", ["uniform", "proportional"])
@pytest.mark.parametrize("selection", SELECTIONS)
def test_a_small_evolution_really_improves(selection, crossover):
    history = evolve(selection=selection, crossover=crossover).history
    assert history[0].ev < -0.15
    assert history[-1].ev > -0.06


def test_a_seed_repeats_a_run():
    one, again, other = (evolve(seed=seed, generations=3) for seed in (1, 1, 2))
    assert one.chart == again.chart != other.chart


def test_it_stops_on_stagnation_and_on_time():
    stuck = evolve(population=4, mutation_rate=0, stagnation=3, generations=500)
    assert stuck.stopped_by == "stagnation"
    assert len({generation.chart for generation in stuck.history[-4:]}) == 1
    assert evolve(seconds=1e-9).stopped_by == "time"


def test_the_genome_follows_the_rules():
    def codes(rules):
        return {CODE_NAMES[code] for code in Genome(rules).alleles.ravel()}

    assert len(Genome(CLASSIC).rows) == 16 + 8 + 10
    assert codes(Rules(surrender="late")) - codes(CLASSIC) == {"Rh", "Rs"}
    assert "P" not in codes(Rules(max_hands=1))
    assert ("hard", 17, 4) in Genome(Rules.preset("charlie")).rows


@pytest.mark.parametrize(
    "rules", [*map(Rules.preset, PRESETS), Rules(max_hands=1), Rules(hit_split_aces=True)]
)
def test_genes_play_as_their_chart_does(rules):
    genome = Genome(rules)
    genes = genome.random(np.random.default_rng(1), 1)
    played = np.array([genome.plays(up, column)[:, 0] for up, column in enumerate(genes)])
    assert (played == compile_rules(rules).plays_of(genome.chart(genes[:, 0]))).all()


@pytest.mark.parametrize("preset", ["charlie", "european", "single-deck", "vegas"])
def test_fitness_is_the_charts_ev_even_with_pairs_dealt_more_often(preset):
    rules, deals = Rules.preset(preset), 500_000
    chart = solved_game(rules).chart
    columns = compile_rules(rules).plays_of(chart)[..., None]
    won = [
        run_trial(Trial(rules, up, columns[up], deals, 3, f"{up}")).per_round for up in range(10)
    ]
    # A standard error is under 0.0009.
    ev = np.average(won, axis=0, weights=[1] * 9 + [4]).item()
    assert ev == pytest.approx(charlie.score_chart(chart, rules).ev, abs=0.003)


@pytest.mark.parametrize("selection", SELECTIONS)
def test_selection_favours_the_fit_when_all_scores_are_negative(selection):
    settings, random = Settings(selection=selection), np.random.default_rng(1)
    picks = np.bincount(breeding.select(np.array([-9.0, -1.0, -5.0]), settings, random, 9000))
    assert picks[1] > picks[2] > picks[0] > 0
    assert np.bincount(breeding.select(np.full(3, -2.0), settings, random, 9000)).min() > 2800


def test_mutation_reaches_every_cell_and_code():
    genome, random = Genome(Rules.preset("charlie", surrender="late")), np.random.default_rng(1)
    genes = np.repeat(genome.random(random, 1)[0], 20_000, axis=0)
    mutated = breeding.mutate(genes, genome, Settings(mutation_rate=1), random)
    assert set((mutated != genes).sum(axis=1)) == {2}
    assert [set(cell) for cell in mutated.T] == [set(codes) for codes in genome.alleles]


def test_elites_survive_and_proportional_crossover_leans_to_the_fitter_parent():
    genome, random = Genome(CLASSIC), np.random.default_rng(1)
    column = np.repeat(np.array([[0] * 34, [1] * 34], np.uint8), 500, axis=0)
    shares = {}
    for crossover in ("uniform", "proportional"):
        settings = Settings(tournament_size=1, crossover=crossover, mutation_rate=0, elites=5)
        children = breeding.breed(column, column[:, 0] - 3.0, genome, settings, random)
        assert children[:5].all()
        shares[crossover] = children.mean()
    assert shares == pytest.approx({"uniform": 0.5, "proportional": 0.75}, abs=0.05)


@pytest.mark.parametrize(
    "settings",
    [{"population": 1}, {"elites": 100}, {"selection": "best"}, {"mutation_rate": float("nan")}],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(BadSettings, match=next(iter(settings))):
        Settings(**settings)
