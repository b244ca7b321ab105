"""Learners, their runs and their files."""

import json
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor

from charlie import CharlieError
from charlie.games import Move
from charlie.toolkit.models import read_model, write_model
from charlie_holdem import Learner, StrongLearner, Turn, run

EXAMPLES = Path(__file__).parents[2] / "examples" / "holdem"
TURNS = [("As Ad",), ("7c 2d", "", "raise:30"), ("9s 8s", "Ah 9d 2c", "call check")]


class Notes:
    """A regressor that is no scikit-learn estimator. It likes its last feature."""

    def __init__(self):
        self.fitted = []

    def fit(self, features, labels):
        self.fitted.append(len(labels))

    def predict(self, features):
        return [row[-1] for row in features]


def choices(learner):
    return [learner.play(Turn.of(*each, seed=seed)) for each in TURNS for seed in range(5)]


def test_raises_go_down_from_the_stack_by_the_factor():
    moves = Learner(Notes(), raises=8, raise_factor=0.5).moves(Turn.of("As Kd"))
    assert list(map(str, moves[:2])) == ["fold", "call"]
    assert [move.cents / 100 for move in moves[2:]] == [200, 100, 50, 25, 12, 6, 4]


def test_it_acts_at_random_until_its_first_fit_and_then_as_predicted():
    learner = Learner(Notes())
    assert {move.action for move in choices(learner)} == {"fold", "check", "call", "raise"}
    run([learner, "caller"], 25, first_fit=10, fit_every=7, seed=1)
    assert len(learner.regressor.fitted) == learner.fits == 3
    assert {move.cents for move in choices(learner)} == {20_000, 19_800}


def test_a_label_is_the_change_in_stack_from_the_action_to_the_end_of_the_hand():
    class Stack(Learner):
        def state_features(self, turn):
            return [turn.stack_cents / 100]

        def action_features(self, turn, move):
            return [move.action == "fold"]

    for seed in range(12):
        learner = Stack(Notes(), bankroll=500)
        history = run([learner, "caller"], 1, seed=seed)
        assert list(history["Notes"]) == [500, learner.bankroll]
        assert history.iloc[1].sum() == history.iloc[0].sum()
        stacks, folds = learner.features.T
        assert learner.labels == pytest.approx(200 + learner.bankroll - 500 - stacks)
        assert not learner.labels[folds == 1].any()


def test_it_forgets_its_oldest_samples():
    small, large = Learner(Notes(), memory=50), Learner(Notes())
    for learner in (small, large):
        run([learner, "caller"], 700, seed=1)
    assert len(large.labels) > 1024
    assert np.array_equal(small.features, large.features[-50:])
    assert np.array_equal(small.labels, large.labels[-50:])


def test_each_player_starts_and_stops_training_by_itself():
    one, other = Learner(Notes()), Learner(Notes())
    other.stop_training()
    history = run([one, other, "caller"], 10, first_fit=5, seed=1)
    assert list(history) == ["Notes (1)", "Notes (2)", "caller"]
    assert (one.fits, other.fits, len(other.labels)) == (1, 0, 0)
    samples = len(one.labels)
    one.stop_training()
    other.start_training()
    run([one, other], 10, first_fit=5, seed=2)
    assert (one.fits, len(one.labels), other.fits) == (1, samples, 1)


def test_stacks_last_until_all_cash_out():
    def stacks_met(every):
        learner = Learner(Notes(), raises=0)
        run([learner, "caller"], 40, cash_out_every=every, seed=1)
        return np.ptp(learner.features[:, 8]) * 100

    assert stacks_met(1) <= 1 < stacks_met(40)


def test_a_seed_repeats_a_run_and_its_story():
    stories = [[], []]
    for story in stories:
        run([StrongLearner(Ridge()), "random"], 30, first_fit=10, narrate=story.append, seed=3)
    assert stories[0] == stories[1]
    assert stories[0][0].startswith("Hand 1\n  random posts the small blind of 1\n  Ridge posts")


def test_a_risk_averse_player_varies_less_than_its_neutral_twin():
    def results(risk_aversion):
        trees = GradientBoostingRegressor(n_estimators=40, max_features=0.3, random_state=1)
        learner = StrongLearner(trees, risk_aversion=risk_aversion)
        run([learner, "caller"], 1200, first_fit=1200, cash_out_every=1, seed=1)
        learner.stop_training()
        return run([learner, "caller"], 400, cash_out_every=1, seed=2).iloc[:, 0].diff()

    neutral, averse = results(0), results(30)
    assert averse.std() < 0.7 * neutral.std()
    assert neutral.mean() > 0 and averse.mean() > 0


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "regressor",
    [
        LinearRegression(),
        Lasso(0.01),
        MLPRegressor(hidden_layer_sizes=(8, 4), max_iter=5),
        RandomForestRegressor(5),
        GradientBoostingRegressor(n_estimators=5),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_saved_player_predicts_as_its_regressor_does(regressor, tmp_path):
    learner = StrongLearner(regressor, raises=3)
    run([learner, "caller"], 60, first_fit=60, seed=1)
    learner.save(tmp_path / "player.safetensors")
    loaded = StrongLearner.load(tmp_path / "player.safetensors")
    expected = regressor.predict(learner.features)
    assert loaded._plain.predict(learner.features) == pytest.approx(expected, rel=1e-3, abs=1e-3)
    assert choices(loaded) == choices(learner)


def test_a_subclass_with_its_own_init_and_numpy_facts_loads_again(tmp_path):
    class Own(Learner):
        def __init__(self, regressor, extra=5):
            super().__init__(regressor, raises=2)
            self.extra = extra

    learner = Own(Ridge())
    run([learner, "caller"], 20, first_fit=20, seed=1)
    learner.facts["mean"] = np.float32(1.5)
    learner.save(tmp_path / "own.safetensors")
    loaded = Own.load(tmp_path / "own.safetensors")
    assert (loaded.extra, loaded.facts, choices(loaded)) == (5, {"mean": 1.5}, choices(learner))


def test_any_other_regressor_is_saved_as_its_samples(tmp_path):
    learner, path = Learner(KNeighborsRegressor()), tmp_path / "player.safetensors"
    run([learner, "caller"], 60, first_fit=60, seed=1)
    learner.save(path)
    assert choices(Learner.load(path, KNeighborsRegressor())) == choices(learner)
    with pytest.raises(CharlieError, match="give one to fit"):
        Learner.load(path)
    with pytest.raises(CharlieError, match="features of 'Learner', not StrongLearner"):
        StrongLearner.load(path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda arrays: arrays.pop("values"),
        lambda arrays: arrays["children"].fill(0),
        lambda arrays: arrays["features"].fill(999),
        lambda arrays: arrays["roots"].fill(10**6),
    ],
)
def test_a_damaged_file_is_refused(damage, tmp_path):
    learner, path = Learner(RandomForestRegressor(2)), tmp_path / "player.safetensors"
    run([learner, "caller"], 20, first_fit=20, seed=1)
    learner.save(path)
    file = read_model(path)
    damage(arrays := {name: array.copy() for name, array in file.arrays.items()})
    write_model(path, file.kind, arrays, file.rules, file.facts)
    with pytest.raises(CharlieError, match="is damaged"):
        Learner.load(path)


def with_features(state):
    return type("Own", (Learner,), {"state_features": lambda self, turn: state(turn)})(Notes())


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Learner(Ridge), r"as in Ridge\(\), and not its class"),
        (lambda: Learner("linear"), "has `fit` and `predict`"),
        (lambda: Learner(Notes(), raise_factor=2), "raise_factor is a number from 0.01 to 0.99"),
        (lambda: Learner(Notes(), memory=0.5), "memory is a whole number"),
        (lambda: Learner(Notes()).fit(), "nothing to fit to"),
        (lambda: Learner(Notes()).save("x.safetensors"), "has not been fitted"),
        (lambda: run([Learner(Notes())], 5), "takes 2 to 9 players, not 1"),
        (lambda: run([Learner(Notes())] * 2, 5), "a learner of its own"),
        (lambda: run(["caller", "tigth"], 5), "did you mean 'tight'"),
        (lambda: run(["caller"] * 2, -1), "hands is a whole number"),
        (lambda: run([with_features(lambda t: t.cards), "caller"], 5), "a list of numbers"),
        (lambda: run([with_features(lambda t: [np.nan]), "caller"], 5), "must be finite"),
        (lambda: run([with_features(lambda t: [0] * len(t.board)), "caller"], 50), "but before"),
        (lambda: Turn.of("As Kd", "2c 3d 4h"), "the board has 0 cards, not 3"),
        (lambda: Turn.of("As Kd").raise_to(np.nan), "not nan"),
    ],
)
def test_likely_mistakes_are_named(mistake, cause):
    with pytest.raises(CharlieError, match=cause):
        mistake()


def test_the_command_trains_a_player_that_beats_the_caller(command, tmp_path):
    train = ["train", "regressor", "--game=holdem", "--against=caller", "--seed=1", "--json"]
    status, out, err = command(
        *train,
        "--hands=1500",
        "--refit-every=300",
        "--out=a.safetensors",
    )
    assert (status, json.loads(out)["fits"]) == (0, 5), err
    bots = ["--bot=a.safetensors", "--bot=caller", "--rounds=600", "--seed=1", "--json"]
    assert json.loads(command("simulate", "--game=holdem", *bots)[1])["seats"][0]["low"] > 0
    for name in "bc":
        assert command(*train[:3], "--seed=1", "--hands=60", f"--out={name}.safetensors")[0] == 0
    assert (tmp_path / "b.safetensors").read_bytes() == (tmp_path / "c.safetensors").read_bytes()
    assert isinstance(StrongLearner.load("b.safetensors").play(Turn.of("As Ad")), Move)
    assert "did you mean 'lasso'" in command(*train, "--regressor=laso", "--out=d.safetensors")[2]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("narrated_hands", "Hand 5"),
        ("more_training_wins", "Wrote bankrolls.png"),
        ("compare_regressors", "gradient boosting"),
    ],
)
def test_the_examples_run(name, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [name, "300"])
    runpy.run_path(EXAMPLES / f"{name}.py")
    assert words in capsys.readouterr().out
