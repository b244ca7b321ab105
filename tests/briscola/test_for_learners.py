"""The DataFrame of plays, and the Gymnasium environment."""

import gymnasium
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import charlie_briscola
from charlie import CharlieError
from charlie_briscola.baselines import GreedyBot
from charlie_briscola.gym import ACTIONS, BriscolaEnv, observation_of

ENV = "charlie_briscola.gym:Briscola-v0"


def test_there_is_a_row_for_each_play():
    plays = charlie_briscola.simulate([GreedyBot(), "random"], 4, seed=1)
    assert plays.equals(charlie_briscola.simulate([GreedyBot, "random"], 4, seed=1))
    assert (len(plays), set(plays.bot)) == (160, {"GreedyBot", "random"})
    assert list(plays.groupby("game").seat.first()) == [1, 2, 1, 2]
    assert all(row.card in row.hand.split() for row in plays.itertuples())
    assert list(plays.led[1::2]) == list(plays.card[::2]) and plays.led[::2].isna().all()
    taken = (plays.trick_points * plays.won_trick).groupby([plays.game, plays.seat]).sum()
    assert taken.equals(plays.groupby(["game", "seat"]).final_points.first())
    assert ((plays.outcome == "win") == (plays.final_points > 60)).all()


def test_the_environment_passes_the_checker():
    check_env(gymnasium.make(ENV, opponent="random", render_mode="ansi").unwrapped)


@pytest.mark.parametrize("reward", ["win", "points"])
def test_the_rewards(reward):
    env, leads, outcomes = gymnasium.make(ENV, reward=reward), [], set()
    for game in range(40):
        observation, info = env.reset(seed=None if game else 1)
        leads.append(not observation[80:120].any())
        rewards, over = [], False
        while not over:
            assert (observation[:40] == info["action_mask"]).all()
            observation, gain, over, _, info = env.step(info["action_mask"].argmax())
            rewards.append(gain)
        own, others = info["points"]
        outcomes.add(won := (own > others) + (own == others) / 2)
        assert (len(rewards), own + others) == (20, 120)
        assert rewards == [0] * 19 + [won] if reward == "win" else sum(rewards) == own - others
    assert leads == [leads[0], not leads[0]] * 20 and {0, 1} <= outcomes
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_card_that_is_not_held_is_flagged_and_replaced():
    env = BriscolaEnv()
    _, info = env.reset(seed=1, options={"lead": True})
    observation, *_, info = env.step(ACTIONS[info["action_mask"].argmin()])
    assert (info["illegal_action"], observation[40:80].sum()) == (True, 2)


def test_the_observation_of_a_turn():
    observation = observation_of(charlie_briscola.Turn.of("2b", "4b", "5b", played="3c Ac"))
    assert observation.nonzero()[0].tolist() == [0, 58, 59, 82, 121, 161, 162]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: BriscolaEnv(reward="chips"), "'win' or 'points'"),
        (lambda: BriscolaEnv(opponent="gredy"), "did you mean 'greedy'"),
        (lambda: charlie_briscola.simulate("greedy"), "one for each seat"),
        (lambda: charlie_briscola.simulate(["greedy"]), "takes 2 players, not 1"),
        (lambda: charlie_briscola.simulate(["greedy", None]), "both seats need a bot"),
        (lambda: charlie_briscola.simulate(rounds=0), "whole number from 1"),
    ],
)
def test_likely_mistakes_are_named(mistake, cause):
    with pytest.raises(CharlieError, match=cause):
        mistake()
