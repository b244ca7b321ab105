"""`charlie train mlp --game briscola` and `train gru`."""

import csv
import json
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest

from charlie.toolkit.models import read_model, write_model
from charlie_briscola.learning import fitting, run
from charlie_briscola.learning.settings import usual_training
from charlie_briscola.trained import DATA


def train(command, kind, *words):
    return command("train", kind, "--game", "briscola", *words)


@pytest.mark.parametrize(("kind", "reward"), [("mlp", "win"), ("gru", "points")])
def test_brief_training_beats_random_clearly(command, kind, reward):
    small = ["--layers", "48", *["--memory", "8,8"] * (kind == "gru")]
    words = ["--out", "net.safetensors", "--games", "16k", "--reward", reward, "--seed", "2"]
    status, out, _ = train(command, kind, *words, *small, "--json")
    summary = json.loads(out)
    assert (status, summary["discount"]) == (0, 0.9 if reward == "points" else 1)
    assert summary["wins"]["random"] > 0.7
    assert {path.name for path in Path().iterdir()} == {
        "net.safetensors",
        "net.curve.png",
        "net.curve.csv",
    }
    rows = list(csv.DictReader(Path("net.curve.csv").read_text("utf-8-sig").splitlines()))
    assert [row["against"] for row in rows[:3]] == ["random", "greedy", "previous best"]

    bots = ["--bot", "net.safetensors", "--bot", "random"]
    _, out, _ = command("simulate", "--game=briscola", *bots, "--rounds=100", "--seed=1", "--json")
    assert json.loads(out)["seats"][0]["wins"] > 0.65


def test_a_run_stopped_by_ctrl_c_resumes_to_the_same_bytes(command, monkeypatch):
    words = ["--games", "6k", "--layers", "8", "--seed", "5"]
    assert train(command, "mlp", "--out", "whole.safetensors", *words)[0] == 0
    fresh_hands = run._fresh_hands

    def press_ctrl_c_in_the_last_batch(progress, *rest):
        if progress.batches == 5:
            signal.raise_signal(signal.SIGINT)
        return fresh_hands(progress, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(run, "_fresh_hands", press_ctrl_c_in_the_last_batch)
        status, _, said = train(command, "mlp", "--out", "parts.safetensors", *words)
    assert status == 130
    assert not Path("parts.safetensors").exists()
    hint = said.splitlines()[-1].split()[1:]

    assert "unfinished run" in train(command, "mlp", "--out", "parts.safetensors", *words)[2]
    assert "keeps its settings" in command(*hint, "--layers", "9")[2]
    assert command(*hint)[0] == 0
    for suffix in (".safetensors", ".curve.csv"):
        assert Path(f"parts{suffix}").read_bytes() == Path(f"whole{suffix}").read_bytes()


def test_the_rewards_are_those_of_the_game():
    points = np.zeros((3, 20, 2), np.float32)
    points[:, 1:, 0], points[:, 2:, 1] = 21, 4
    points[:, -1] = [(61, 59), (60, 60), (59, 61)]
    wins = fitting.rewards_of(usual_training("mlp", seed=0), points)
    assert (wins[:, -1].tolist(), wins[:, :-1].any()) == ([1, 0.5, 0], False)
    tricks = 20 * fitting.rewards_of(usual_training("mlp", seed=0, reward="points"), points)
    assert tricks[0, :4].tolist() == pytest.approx([0, 21, -4, 0])
    assert tricks.sum(axis=1).tolist() == pytest.approx([2, 0, -2], abs=1e-4)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--reward chips", "the reward is win or points, not 'chips'"),
        ("--discount 0.9", "the chance of winning has no discount"),
        ("--reward points --discount 1.5", "the discount is from 0 to 1"),
        ("--reward points --discount nan", "the discount is from 0 to 1"),
        ("--layers 64,wide", "--layers takes 1 to 4 widths"),
        ("--memory 100000", "--memory takes 1 to 4 widths from 1 to 512"),
        ("--games 0", "--games takes a whole number"),
        ("--curve plot.gif", "plot.gif"),
        ("--resume absent.safetensors", "cannot read 'absent.safetensors'"),
        ("--resume done.safetensors", "a finished network, not the checkpoint"),
    ],
)
def test_bad_settings_are_refused_by_name(command, words, cause):
    shutil.copy(DATA / "gru.safetensors", "done.safetensors")
    status, _, said = train(command, "gru", "--out", "net.safetensors", *words.split())
    assert (status, cause in said) == (2, True), said
    assert [path.name for path in Path().iterdir()] == ["done.safetensors"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file.arrays.pop("layer1"), "its weights do not fit its layers"),
        (lambda file: file.facts["training"].update(layers=[64]), "its weights do not fit"),
        (lambda file: file.facts.update(training=[]), "its settings cannot be read"),
        (lambda file: file.facts["training"].update(discount="x"), "its settings cannot be read"),
    ],
)
def test_a_damaged_network_is_refused(command, damage, cause):
    file = read_model(DATA / "mlp.safetensors")
    damage(file)
    write_model("net.safetensors", file.kind, file.arrays, {}, file.facts)
    assert cause in command("simulate", "--game=briscola", *["--bot=net.safetensors"] * 2)[2]


def test_a_blackjack_network_is_refused(command):
    path = DATA.parents[1] / "charlie_plugins/data/mlp-classic.safetensors"
    said = command("simulate", "--game=briscola", f"--bot={path}", "--bot=random")[2]
    assert "is not a Briscola network" in said
