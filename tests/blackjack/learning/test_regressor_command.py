import json
import pickle

import pytest
import skops.io
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor
from typer.testing import CliRunner

from charlie import CharlieError, RegressorPlayer, Rules, simulate
from charlie.blackjack.learning.regressor.files import read_saved
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.cli.main import app


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    done = CliRunner().invoke(app, [*line.split(), "--json"], catch_exceptions=False)
    return json.loads(done.stdout)


def test_a_trained_file_is_a_bot_and_can_be_resumed(tmp_path):
    rules = Rules.preset("european")
    train = "train regressor --out a.skops --rounds 40k"
    result = run(f"{train} --regressor linear --preset european --refit-every 20k --seed 3")
    assert result["rounds"] == 40_000 and result["seconds"] > 0
    assert run("solve score a.skops --preset european")["ev"] == result["ev"]
    assert (tmp_path / "a-curve.png").read_bytes().startswith(b"\x89PNG")
    saved = read_saved(tmp_path / "a.skops")
    assert (saved.rules, saved.seed, saved.settings["refit_every"]) == (rules, 3, 20_000)
    assert RegressorPlayer.load("a.skops").chart_for(rules) == saved.chart
    assert simulate(bots=["a.skops"], rounds=2000, seed=1).seats[0].ev > -0.25
    assert (
        BlackjackRegistry.discover().create_advisor("a.skops").bot.chart_for(rules) == saved.chart
    )
    assert run(f"{train} --resume a.skops")["rounds"] == 80_000
    with pytest.raises(CharlieError, match="keeps its own rules"):
        run(f"{train} --resume a.skops --preset classic")


def test_learners_share_a_table_and_are_compared(tmp_path):
    result = run(
        "train regressor --out a.skops --regressor linear --beside lasso --rounds 300 --seed 1 "
        "--preset european --compare"
    )
    assert read_saved(tmp_path / result["beside"][0]["out"]).regressor == "lasso"
    assert len(result["compare"]) == 4
    assert (tmp_path / "a-bankrolls.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--out a.pkl", "its name must end in .skops"),
        ("--out nowhere/a.skops", "no folder"),
        ("--out a.skops --curve a.txt", ".png or .svg"),
        ("--out a.skops --beside ridge", "unknown regressor"),
        ("--out a.skops --resume b.skops", "cannot read"),
    ],
)
def test_bad_options_are_refused_before_training(options, message, tmp_path):
    with pytest.raises(CharlieError, match=message):
        run(f"train regressor {options}")
    assert not list(tmp_path.iterdir())


def test_any_regressor_is_saved_without_a_type_to_trust():
    player = RegressorPlayer(KNeighborsRegressor(), seed=1, refit_every=5000).train(5000)
    player.save("own.skops")
    assert skops.io.get_untrusted_types(file="own.skops") == []
    with pytest.raises(CharlieError, match="give a regressor"):
        RegressorPlayer.load("own.skops")
    loaded = RegressorPlayer.load("own.skops", KNeighborsRegressor())
    assert loaded.chart_for(Rules()) == player.chart_for(Rules())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a skops file"),
        (pickle.dumps({"format": "charlie-regressor"}), "pickle is never loaded"),
        (skops.io.dumps([1, 2])[:-30], "damaged"),
        (skops.io.dumps([1, 2]), "not one from"),
        (skops.io.dumps(DecisionTreeRegressor().fit([[0]], [0])), "untrusted types"),
        (skops.io.dumps({"format": "charlie-regressor", "version": 2}), "version 2"),
        (skops.io.dumps({"format": "charlie-regressor", "version": 1}), "damaged"),
    ],
    ids=["empty", "pickle", "cut short", "foreign", "untrusted", "newer", "incomplete"],
)
def test_a_corrupt_or_foreign_file_is_named(data, message, tmp_path):
    (tmp_path / "bad.skops").write_bytes(data)
    with pytest.raises(CharlieError, match=message):
        BlackjackRegistry.discover().create_bot("bad.skops")
