import gzip
import json
import pickle
from dataclasses import replace
from itertools import islice

import pytest

from charlie import Rules
from charlie.blackjack.learning.evolution.checkpoint import (
    BadCheckpoint,
    read_checkpoint,
    write_checkpoint,
)
from charlie.blackjack.learning.evolution.run import Evolution
from charlie.blackjack.learning.evolution.settings import Settings
from charlie.files.atomic import CannotWrite
from charlie.headless.executors import InProcess

TINY = Settings(population=8, rounds=200, final_rounds=400, generations=3)


def run(evolution, generations=None):
    list(islice(evolution.generations(InProcess()), generations))
    return evolution


def untimed(evolution):
    return [replace(each, seconds=0) for each in evolution.history], evolution.genes.tolist()


@pytest.fixture(scope="module")
def evolution():
    return run(Evolution(Rules(), TINY, 1), 1)


@pytest.fixture
def path(evolution, tmp_path):
    write_checkpoint(evolution, tmp_path / "run.ckpt")
    return tmp_path / "run.ckpt"


@pytest.mark.parametrize(("preset", "pause"), [("classic", 0), ("charlie", 2)])
def test_a_resumed_run_equals_an_unbroken_one(preset, pause, tmp_path):
    paused = run(Evolution(Rules.preset(preset), TINY, 7), pause)
    write_checkpoint(paused, tmp_path / "run")
    resumed = read_checkpoint(tmp_path / "run").resume()
    assert resumed.history == paused.history
    assert untimed(run(resumed)) == untimed(run(paused))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-20], "damaged"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "damaged"),
        (lambda data: b"", "not a checkpoint"),
        (lambda data: pickle.dumps({}), "not a checkpoint"),
        (lambda data: gzip.compress(b"[1]"), "not a checkpoint"),
        (lambda data: gzip.compress(b"\xff words"), "not a checkpoint"),
    ],
)
def test_a_corrupt_or_foreign_file_is_named(path, spoil, message):
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(BadCheckpoint, match=message):
        read_checkpoint(path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 2 checkpoint, from a newer Charlie"),
        ({"version": "1"}, "damaged"),
        ({"seed": 1.5}, "not a whole number"),
        ({"shape": [3]}, "damaged"),
        ({"charts": []}, "damaged"),
        ({"history": [{}]}, "has no 'number'"),
        ({"rules": {"decks": 0}}, "decks"),
        ({"settings": {"population": 0}}, "population"),
    ],
)
def test_a_state_that_makes_no_sense_is_refused(path, change, message):
    state = json.loads(gzip.decompress(path.read_bytes()))
    path.write_bytes(gzip.compress(json.dumps(state | change).encode()))
    with pytest.raises(BadCheckpoint, match=message):
        read_checkpoint(path)


def test_a_failed_write_leaves_the_last_checkpoint(path, evolution, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(CannotWrite, match="No space left"):
        write_checkpoint(Evolution(Rules(), TINY, 2), path)
    assert list(read_checkpoint(path).history) == evolution.history
    assert list(path.parent.iterdir()) == [path]
