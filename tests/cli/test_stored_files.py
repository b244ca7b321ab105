"""What users have stored opens whole in every later release. Databases are in `tests/store`."""

import json
import shutil
from pathlib import Path

import pytest

import charlie
import charlie.testing
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.house.config import load_config

STORED = Path(__file__).parents[1] / "data" / "stored"


@pytest.fixture
def printed(command):
    def printed(*arguments):
        status, out, err = command(*arguments)
        assert status == 0, err
        return [json.loads(line) for line in out.splitlines()]

    return printed


@pytest.mark.parametrize(
    ("name", "preset", "ev"),
    [
        ("chart-1.csv", "charlie", 0.03942429),
        ("chart-1.xlsx", "charlie", 0.03942429),
        ("regressor-1.skops", "classic", -0.04833594),
        ("mlp-1.safetensors", "classic", -0.00419107),
        ("gru-1.safetensors", "classic", -0.00406194),
    ],
)
def test_a_chart_or_a_model_plays_as_it_did(printed, name, preset, ev):
    (score,) = printed("solve", "score", STORED / name, "--preset", preset, "--json")
    assert score["ev"] == pytest.approx(ev, abs=1e-7)


def test_a_checkpoint_gives_its_chart(printed, tmp_path):
    checkpoint = shutil.copy(STORED / "evolution-1.ckpt", tmp_path)
    (run,) = printed("evolve", "--resume", checkpoint, "--out", tmp_path / "chart.csv", "--json")
    assert (run["generations"], run["rounds"], run["seed"]) == (2, 40_000, 1)
    resumed, stored = map(charlie.read_chart, [tmp_path / "chart.csv", STORED / "evolution-1.csv"])
    assert resumed == stored


def test_round_records_replay_to_their_results(printed):
    lines = (STORED / "rounds-1.jsonl").read_text().splitlines()
    assert len(lines) == 20
    assert printed("replay", STORED / "rounds-1.jsonl") == [json.loads(x)["expect"] for x in lines]


def test_proofs_are_verified(printed):
    (verdict,) = printed("verify", STORED / "proofs-1.jsonl", "--json")
    assert verdict["verified"]
    assert len(verdict["shoes"]) == len((STORED / "proofs-1.jsonl").read_text().splitlines())


def test_a_counting_file_keeps_its_ramp():
    bot = BlackjackRegistry.discover().create_bot(str(STORED / "count-1.toml"))
    assert charlie.testing.bet(bot, seen="") == 5
    assert charlie.testing.bet(bot, seen="4 5 6 " * 12) == 60


def test_a_configuration_keeps_its_tables():
    tables = load_config(STORED / "charlie-1.toml").tables
    assert [table.id for table in tables] == [
        "charlie",
        "classic",
        "vegas",
        "european",
        "single-deck",
    ]
    assert [table.game.terms.rules for table in tables] == [
        charlie.Rules.preset(table.id) for table in tables
    ]
