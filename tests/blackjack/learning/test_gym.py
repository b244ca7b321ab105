"""The Gymnasium environment, in both forms, and the batch of tables under the vector form."""

import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import charlie
import charlie.gym
from charlie import Rules
from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.rules import PRESETS
from charlie.blackjack.kernel.batch import Batch
from charlie.blackjack.kernel.decisions import ANSWERS, BETTING, INSURING, OVER, PLAYING
from charlie.blackjack.learning.charts import chart_from
from charlie.blackjack.learning.extra import MissingExtra, require
from charlie.blackjack.solver.hands import RANK_LETTERS

NAME = "charlie.gym:Charlie-v0"
CROWDED = {"decks": 1, "penetration": 0.95, "resplit_aces": True, "charlie_cards": 6}


def random_legal(masks, random):
    return (masks * random.random(masks.shape)).argmax(axis=-1)


@pytest.mark.parametrize("options", [{}, {"rules": "european", "bets": [1, 4], "seen": True}])
def test_it_passes_check_env_without_a_warning(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(NAME, render_mode="ansi", **options).unwrapped)


def test_it_renders_the_table_without_the_hole_card():
    env = gymnasium.make(NAME, render_mode="ansi")
    env.reset(seed=1)
    dealer, player = env.render().splitlines()
    assert len(dealer.split()) == 2
    assert "hit, stand" in player


def test_an_illegal_action_stands_and_says_so():
    env = gymnasium.make(NAME)
    env.reset(seed=1)
    *_, terminated, _, info = env.step(4)
    assert terminated
    assert info["illegal_action"]


@pytest.mark.parametrize("rules", [*PRESETS, CROWDED])
def test_the_two_forms_play_alike_on_the_same_cards(rules):
    """The vector form's cards are dealt again to the single one, which runs on the real round."""
    options, random = {"rules": rules, "bets": [1, 3], "seen": True}, np.random.default_rng(1)
    vector, single = (
        gymnasium.make_vec(NAME, 1, **options),
        gymnasium.make(NAME, **options).unwrapped,
    )
    observations, info = vector.reset(seed=1)
    single.reset(seed=1)
    tables, shoe = vector.unwrapped._batch._tables, single._pack._shoe
    upcoming = []

    def draw():
        return shoe._cards.pop() and upcoming.pop(0) if shoe._cards else None

    shoe.draw = single._pack.draw = draw
    for _ in range(1500):
        played, start, terminated = [], 0 if tables.shuffled[0] else tables.position[0], False
        while not terminated:
            action = random_legal(info["action_mask"], random)
            observations, rewards, [terminated], _, info = vector.step(action)
            played.append((action[0], observations[0], rewards[0], info["action_mask"][0]))
        start = min(start, tables.marks[0, 1])
        upcoming += [
            charlie.Card(RANK_LETTERS[c]) for c in tables.cards[0, start : tables.position[0]]
        ]
        for action, observation, reward, mask in played:
            got, got_reward, _, _, got_info = single.step(action)
            # At the cut card the vector form has already forgotten the old shoe.
            width = 8 if tables.shuffled[0] and not observation[1] else None
            assert (got[:width].tolist(), got_reward) == (observation[:width].tolist(), reward)
            assert got_info["action_mask"].tolist() == mask.tolist()
        observations, *_, info = vector.step([0])
        assert single.reset()[0].tolist() == observations[0].tolist()
        assert not upcoming


def test_the_vector_form_is_seeded_and_stays_in_its_space():
    def run():
        env, random = (
            gymnasium.make_vec(NAME, 64, rules=CROWDED, seen=True),
            np.random.default_rng(1),
        )
        _, info = env.reset(seed=3)
        total = 0
        for _ in range(300):
            observations, rewards, *_, info = env.step(random_legal(info["action_mask"], random))
            assert observations in env.observation_space
            assert not info["illegal_action"].any()
            total += rewards.sum()
        return total

    assert run() == run() < 0


@pytest.mark.parametrize("preset", ["charlie", "european"])
def test_a_batch_following_the_chart_wins_the_solvers_ev(preset):
    rules = Rules.preset(preset, penetration=0)
    chart, batch = charlie.solve_chart(rules), Batch(rules, 2048, 1)
    plays, rounds, won = batch.compiled.plays_of(chart), 0, 0.0
    for _ in range(3000):
        batch.step(plays[batch.upcard, batch.state])
        rounds, won = rounds + batch.finished.sum(), won + batch.won.sum()
    assert won / rounds == pytest.approx(
        charlie.score_chart(chart, rules).ev, abs=4 * 1.3 / rounds**0.5
    )
    assert batch.masks().shape == (2048, len(ANSWERS))
    assert not batch.masks()[batch.phase == BETTING].any()
    assert (batch.seen <= full_shoe(rules.decks)).all()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_learner_that_follows_a_chart_is_graded_as_that_chart(preset):
    rules = Rules.preset(preset)
    best = charlie.solve_chart(rules)
    learned = chart_from(lambda situations: [best.action(*each) for each in situations], rules)
    assert charlie.score_chart(learned, rules).regret == pytest.approx(0, abs=1e-12)


def test_a_missing_extra_says_what_to_install():
    with pytest.raises(MissingExtra, match=r"pip install .*\[learn\]"):
        require("numpy", "no_such_library")


def test_the_numbers_that_agents_and_saved_networks_rely_on_are_fixed():
    assert " ".join(charlie.gym.ACTIONS) == "stand hit double split surrender insure decline"
    assert (BETTING, INSURING, PLAYING, OVER) == (0, 1, 2, 3)
