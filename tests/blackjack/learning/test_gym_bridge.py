"""Between the Gymnasium environment and a table: a turn's observation, and starting hands."""

from random import Random

import gymnasium
import numpy as np
import pytest

import charlie
from charlie.gym import ACTIONS, CharlieEnv, observation_of

SPLIT, STAND = ACTIONS.index("split"), ACTIONS.index("stand")


def vector(tables, **options):
    return gymnasium.make_vec("charlie.gym:Charlie-v0", num_envs=tables, **options)


@pytest.mark.parametrize("seen", [False, True])
@pytest.mark.parametrize("rules", ["vegas", "charlie", {"decks": 1, "penetration": 0.95}])
def test_a_turn_is_observed_as_the_environment_observes_it(rules, seen):
    env, random, compared = CharlieEnv(rules, seen=seen), Random(1), set()
    env.reset(seed=1)
    for _ in range(400):
        (observation, info), over = env.reset(), False
        while not over:
            if env._round.turn:
                turn = env._round.turn_for(random)
                assert observation_of(turn, seen).tolist() == observation.tolist()
                assert observation_of(turn, seen) in env.observation_space
                compared.add((observation[0], observation[5]))
            mask = info["action_mask"]
            action = SPLIT if mask[SPLIT] else random.choice(np.flatnonzero(mask).tolist())
            observation, _, over, _, info = env.step(action)
    assert (2, 1) in compared


def test_a_chance_to_bet_is_observed_too():
    betting = charlie.Betting(charlie.Rules(), charlie.parse_cards("A K Q"), 0, None, 5, 9, ())
    assert observation_of(betting, seen=True).tolist() == [0] * 8 + [1, *[0] * 8, 2]
    with pytest.raises(charlie.CharlieError, match=r"of a charlie\.Turn"):
        observation_of("T 6")


@pytest.mark.parametrize("hand", ["8 8", "8h,8h", [8, 8], charlie.Hand.of("8 8").cards])
def test_both_forms_start_with_the_hand_out_of_a_full_shoe(hand):
    options, settings = {"hand": hand, "upcard": 6}, {"rules": {"decks": 1}, "seen": True}
    expected = [2, 16, 0, 1, 2, 0, 6, 1, 0, 0, 0, 0, 0, 1, 0, 2, 0, 0]
    single, many = CharlieEnv(**settings), vector(2, **settings)
    for _ in range(5):
        assert single.reset(options=options)[0].tolist() == expected
        assert many.reset(options=options)[0].tolist() == [expected] * 2
    assert len({single.reset()[0][1] for _ in range(20)}) > 1


def test_the_rewards_from_a_starting_hand_average_to_its_exact_value():
    options, rules = {"hand": "T 6", "upcard": "6"}, {"decks": 1}
    exact = charlie.solve_hand("T 6", "6", rules).actions[charlie.Action.STAND]
    single, many, rewards = CharlieEnv(rules), vector(100, rules=rules), ([], [])
    single.reset(seed=1), many.reset(seed=1)
    for _ in range(3000):
        single.reset(options=options)
        rewards[0].append(single.step(STAND)[1])
    for _ in range(30):
        many.reset(options=options)
        rewards[1].extend(many.step(np.full(100, STAND))[1])
    assert np.mean(rewards, axis=1) == pytest.approx([exact] * 2, abs=0.06)


def test_the_hand_comes_after_the_bet_and_only_at_the_chosen_tables():
    single, many = CharlieEnv(bets=[1, 2]), vector(40, bets=[1, 2])
    single.reset(seed=1, options={"hand": "A 7", "upcard": "9"})
    assert single.step(7)[0][[1, 2, 6]].tolist() == [18, 1, 9]
    many.reset(seed=1, options={"upcard": "5"})
    many.reset(options={"reset_mask": np.arange(40) < 20})
    observations = many.step(np.full(40, 7))[0]
    assert set(observations[20:, 6]) - {0} == {5}
    assert len(set(observations[:20, 6])) > 2 < len(set(observations[20:, 1]))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hand": "T 6 2"}, "hand is two cards"),
        ({"hand": 16}, "name the cards"),
        ({"upcard": "X"}, "'X' is not a card"),
        ({"upcard": "T 6"}, "upcard is one card"),
        ({"upcrad": "T"}, "did you mean 'upcard'"),
        ({"hand": "T 6", "dealer": "T"}, "unknown option 'dealer'"),
        ("T 6", "options is a mapping"),
    ],
)
def test_a_bad_starting_hand_is_refused(options, cause):
    for env in (CharlieEnv(), vector(1)):
        with pytest.raises(charlie.CharlieError, match=cause):
            env.reset(options=options)
