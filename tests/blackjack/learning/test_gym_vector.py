"""Resetting some of the vector form's tables, and the pictures of both forms."""

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from charlie import CharlieError
from charlie.blackjack.kernel.decisions import BETTING, OVER

NAME = "charlie.gym:Charlie-v0"
BETS = pytest.mark.parametrize("bets", [None, [1, 3]])


def played(envs, observations, steps=40):
    """The observations and rewards of hitting to 17, by table and step."""
    history = []
    for _ in range(steps):
        actions = np.where(observations[:, 0] == BETTING, 8, observations[:, 1] < 17)
        observations, rewards, *_ = envs.step(actions)
        history.append(np.column_stack([observations, rewards]))
    return np.stack(history, axis=1).tolist()


@BETS
def test_each_table_follows_its_own_seed(bets):
    envs = gymnasium.make_vec(NAME, 3, bets=bets, seen=True)
    one, two, three = played(envs, envs.reset(seed=[1, 2, 1])[0])
    assert one == three != two
    assert played(envs, envs.reset(seed=np.array([2, 1, 1]))[0]) == [two, one, one]
    assert played(envs, envs.reset(seed=[None, 2, None])[0])[1] == two


def test_one_seed_repeats_a_run_on_a_used_environment():
    envs = gymnasium.make_vec(NAME, 3, seen=True)
    assert played(envs, envs.reset(seed=1)[0]) == played(envs, envs.reset(seed=1)[0])


@BETS
@pytest.mark.parametrize("seed", [None, 5, list(range(64))], ids=["none", "one", "list"])
def test_a_mask_leaves_the_other_tables_alone(bets, seed):
    envs, twin = (gymnasium.make_vec(NAME, 64, bets=bets, seen=True) for _ in range(2))
    for each in (envs, twin):
        before = np.array(played(each, each.reset(seed=1)[0], 4))[:, -1, :-1]
    mask = np.arange(64) % 2 == 0
    after, _ = envs.reset(seed=seed, options={"reset_mask": mask})
    assert (after[~mask] == before[~mask]).all()
    assert (after[mask, 0] != OVER).all()
    assert (after[mask, 4] <= 2).all()
    if seed is None:  # The shoe carries over.
        assert (after[mask, 8:] >= before[mask, 8:]).all()
    assert played(envs, after)[1::2] == played(twin, before)[1::2]
    if seed is not None:
        assert (after[mask] == twin.reset(seed=seed)[0][mask]).all()


@pytest.mark.parametrize("seed", [[1], [1, -1], [1, 2.5], "ab", 1.5])
def test_bad_seeds(seed):
    with pytest.raises(CharlieError, match="a list of 2"):
        gymnasium.make_vec(NAME, 2).reset(seed=seed)


def test_bad_masks():
    envs = gymnasium.make_vec(NAME, 2)
    with pytest.raises(ResetNeeded):
        envs.reset(options={"reset_mask": np.array([True, False])})
    for mask in (np.array([True]), np.array([0, 1])):
        with pytest.raises(CharlieError, match="2 booleans"):
            envs.reset(options={"reset_mask": mask})


def test_a_picture_shows_the_round_but_not_the_hole_card():
    """Stable-Baselines3's `make_vec_env` makes each environment like this."""
    env = gymnasium.make(NAME, render_mode="rgb_array")
    env.reset(seed=1)
    dealt = env.render()
    assert (dealt.shape, dealt.dtype) == ((400, 640, 3), np.uint8)
    card_backs = (0x27, 0x47, 0x7A)
    assert (dealt == card_backs).all(axis=2).sum() > 3000
    env.step(0)
    assert (env.render() == card_backs).all(axis=2).sum() < 100


def test_the_vector_form_draws_each_table():
    envs = gymnasium.make_vec(NAME, 3, bets=[1, 2], render_mode="rgb_array")
    envs.reset(seed=[1, 2, 1])
    betting = envs.render()[0]
    envs.step([7, 7, 7])
    one, two, three = envs.render()
    assert (one == three).all()
    assert (one != two).any()
    assert (one != betting).any()


@pytest.mark.parametrize("rules", ["european", {"decks": 1, "penetration": 0.95}])
def test_the_vector_form_draws_the_round_that_the_kernel_played(rules):
    envs = gymnasium.make_vec(NAME, 8, rules=rules, render_mode="rgb_array").unwrapped
    envs.reset(seed=1)
    envs.action_space.seed(1)
    for _ in range(300):
        observations, rewards, terminated, *_ = envs.step(envs.action_space.sample())
        for table in range(8):
            round_ = envs._replayed(envs._batch, table)
            [stake] = round_.stakes
            if terminated[table]:
                assert stake.net_cents / 100 == rewards[table]
            elif round_.turn:
                [hand] = (hand for hand in stake.hands if hand.hand_id == round_.turn.hand_id)
                assert hand.total == observations[table, 1]
