import json
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pytest

from charlie import Action, Card, Hand, Rules, score_chart, solve_hand
from charlie.blackjack.learning.mlp.experience import Experience
from charlie.blackjack.learning.mlp.fitting import Fitter
from charlie.blackjack.learning.mlp.network import (
    INPUTS,
    NO_HAND,
    OUTPUTS,
    arrays_of,
    features,
    playbook_of,
    q_values,
)
from charlie.blackjack.learning.mlp.run import QLearning
from charlie.blackjack.learning.mlp.settings import Settings
from charlie.blackjack.learning.model_files import load_model, save_model
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.plugin.errors import PluginError
from charlie_plugins.networks import DATA

BRIEFLY = ("--rounds", "300k", "--updates", "300", "--seed", "5")


def charlie(*words, without=None):
    block = f"import sys; sys.modules[{without!r}] = None; " if without else ""
    code = block + "import runpy; runpy.run_module('charlie', run_name='__main__')"
    command = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True)


def favouring(*actions):
    """A network that values these actions, the first most, whatever the cards."""
    bias = np.zeros(len(OUTPUTS), np.float32)
    bias[[OUTPUTS.index(action) for action in actions]] = range(len(actions), 0, -1)
    return [(np.zeros((len(OUTPUTS), INPUTS), np.float32), bias)]


def settled_values(rules, settings, rounds):
    """A reader of the values at which the targets stop changing, with no network between."""
    experience = Experience(rules, settings, 1)
    values = np.zeros(experience.legal.shape)
    experience.play(rounds, values, exploration=1)
    for _ in range(12):
        # Illegal actions are made tempting, which masking must hide.
        values, tries = experience.targets(np.where(experience.legal, values, 99))
    assert not tries[~experience.legal].any()

    def value(hand, upcard, action):
        rows = (experience.inputs == features(hand, Card(upcard))).all(axis=1)
        column = OUTPUTS.index(action)
        return np.average(values[rows, column], weights=tries[rows, column])

    return value


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    path = tmp_path_factory.mktemp("mlp") / "q.safetensors"
    done = charlie("train", "mlp", "--out", path, *BRIEFLY, "--json")
    assert done.returncode == 0, done.stderr
    return path, json.loads(done.stdout), done.stderr


def test_brief_training_beats_random_by_a_clear_margin(trained):
    path, summary, _ = trained
    score = score_chart(BlackjackRegistry.discover().create_bot(str(path)).chart_for(Rules()))
    assert score.ev == pytest.approx(summary["ev"])
    assert score.best_ev == pytest.approx(summary["best_ev"])
    assert score.ev > summary["rivals"]["random"] + 0.3
    assert score.ev > summary["rivals"]["dealer"] + 0.02


def test_a_run_reports_its_rivals_and_records_its_origin(trained):
    path, summary, progress = trained
    *_, before, last = summary["checkpoints"]
    assert summary["rounds"] == last["rounds"] == 300_000
    assert list(last["leads"]) == ["random", "dealer", "basic", "previous", "best_earlier"]
    assert last["leads"]["previous"] == last["ev"] - before["ev"]
    assert progress.count("lead on random") == 10
    assert path.with_suffix(".curve.png").read_bytes().startswith(b"\x89PNG")
    model = load_model(path)
    assert (model.rules, model.facts["seed"], model.facts["rounds"]) == (Rules(), 5, 300_000)


def test_a_seed_repeats_a_run(trained):
    *_, last = QLearning(Rules(), Settings(rounds=300_000, updates=300), 5).checkpoints()
    saved = load_model(trained[0]).arrays
    assert all(np.array_equal(array, saved[name]) for name, array in arrays_of(last.layers).items())


def test_targets_settle_at_the_solvers_values_for_every_action():
    rules = Rules.preset("vegas")
    value = settled_values(rules, Settings(), 20_000_000)
    for cards in ("8 8", "A A", "6 5"):
        # One cell is too rare to measure well, so its errors are averaged over the upcards.
        solved = {up: solve_hand(cards, up, rules).actions for up in "A23456789T"}
        for action in solved["A"]:
            errors = [value(Hand.of(cards), up, action) - evs[action] for up, evs in solved.items()]
            assert abs(np.mean(errors)) < 0.05, (cards, action)
    # The solver resplits whenever it may; the learner stands on a second twenty.
    split_once = solve_hand("T T", "6", rules.replace(max_hands=2)).actions[Action.SPLIT]
    assert value(Hand.of("T T"), "6", Action.SPLIT) == pytest.approx(split_once, abs=0.03)
    assert value(NO_HAND, "A", Action.INSURE) == pytest.approx(-0.037, abs=0.005)
    assert value(NO_HAND, "A", Action.DECLINE) == 0


def test_the_win_reward_is_a_chance_which_a_split_does_not_double():
    value = settled_values(Rules.preset("vegas"), Settings(reward="win"), 500_000)
    tens = Hand.of("T T")
    assert 0.5 < value(tens, "6", Action.SPLIT) < value(tens, "6", Action.STAND) < 0.9
    assert value(tens, "6", Action.SURRENDER) == 0


def test_a_discount_of_zero_ignores_later_decisions():
    value = settled_values(Rules(), Settings(discount=0), 100_000)
    assert value(Hand.of("2 3"), "6", Action.HIT) == 0
    assert value(Hand.of("T T"), "6", Action.STAND) > 0.5


def test_numpy_computes_what_jax_does():
    inputs = np.random.default_rng(1).random((20, INPUTS), np.float32)
    fitter = Fitter(inputs, 1, seed=-(2**70))
    assert q_values(fitter.layers(), inputs) == pytest.approx(fitter.values(), abs=1e-5)


def test_it_never_makes_a_play_that_its_training_did_not_offer():
    layers = favouring(Action.SURRENDER, Action.DOUBLE, Action.HIT)
    assert playbook_of(layers, Rules.preset("vegas")).chart.hard[16][0] == "Rh"
    chart = playbook_of(layers, Rules.preset("european")).chart
    assert (chart.hard[16][0], chart.hard[10][0]) == ("H", "Dh")


def test_a_network_that_likes_insurance_takes_it(tmp_path):
    path = tmp_path / "q.safetensors"
    save_model(path, "mlp", arrays_of(favouring(Action.INSURE)), Rules(), {})
    assert BlackjackRegistry.discover().create_advisor(str(path))
    assert BlackjackRegistry.discover().create_bot(str(path)).playbook(Rules(), 1, 1).insures_at(-5)


@pytest.mark.parametrize(
    ("kind", "arrays", "fault"),
    [
        ("cnn", arrays_of(favouring()), "kind 'cnn'"),
        ("mlp", {}, "not the layers"),
        ("mlp", {"weight0": np.ones((7, 3), "f"), "bias0": np.ones(7, "f")}, "not the layers"),
        ("mlp", {"weight0": np.full((7, INPUTS), 3e38, "f"), "bias0": np.ones(7, "f")}, "overflow"),
    ],
)
def test_a_file_of_another_shape_is_refused(tmp_path, kind, arrays, fault):
    save_model(path := tmp_path / "q.safetensors", kind, arrays, Rules(), {})
    with pytest.raises(PluginError, match=fault):
        BlackjackRegistry.discover().create_bot(str(path))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--discount", "nan"), "--discount"),
        (("--reward", "fame"), "reward"),
        (("--curve", "q.gif"), "q.gif: its name must end in .png"),
    ],
)
def test_bad_settings_are_refused_before_training(tmp_path, words, cause):
    done = charlie("train", "mlp", "--out", tmp_path / "q.safetensors", *words)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert cause in done.stderr


def test_without_jax_training_says_what_to_install(tmp_path):
    done = charlie("train", "mlp", "--out", tmp_path / "q.safetensors", without="jax")
    assert done.returncode == 2
    assert "[learn]" in done.stderr


def test_the_shipped_bot_plays_without_jax():
    done = charlie(
        "simulate", "--bot", "mlp", "--rounds", "1k", "--engine", "events", "--json", without="jax"
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["rounds"] == 1000


@pytest.mark.parametrize("preset", ["classic", "charlie"])
def test_the_shipped_networks_are_near_the_best_chart(preset):
    rules, model = Rules.preset(preset), load_model(DATA / f"mlp-{preset}.safetensors")
    assert (model.rules, model.facts["seed"]) == (rules, 1)
    assert model.facts["settings"] == asdict(Settings())
    assert (
        score_chart(BlackjackRegistry.discover().create_bot("mlp").chart_for(rules), rules).regret
        < 0.0025
    )


def test_finding_the_bots_does_not_load_numpy():
    code = "import sys, charlie_plugins.networks; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
