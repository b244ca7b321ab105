"""Where commands write: files are judged before any work, and stdout holds only the JSON."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import charlie
from charlie.blackjack.solver.cache import solved_game
from charlie.cli.main import app
from charlie.files.atomic import CannotWrite, check_writable, write_atomically

REFUSALS = {
    "simulate --rounds 1e12 --record no/r.jsonl": "there is no folder no",
    "simulate --rounds 1e12 --record taken.csv": "it is a folder",
    "simulate --rounds 1e12 --report no/r.html": "there is no folder no",
    "arena --bot basic --report no/r.json": "there is no folder no",
    "solve chart --rule decks=3 --out no/c.csv": "there is no folder no",
    "solve chart --rule decks=3 --out c.pdf": ".csv, .xlsx, .png or .svg",
    "evolve --out c.csv --checkpoint no/run": "there is no folder no",
    "train mlp --out m.safetensors --curve taken.png": "taken.csv: it is a folder",
    "train gru --out g.safetensors --curve taken.png": "taken.csv: it is a folder",
    "train regressor --out r.skops --curve taken.png": "taken.csv: it is a folder",
}
# A run ends the moment that anything is to be compiled, or loaded from numba's cache.
WITHOUT_COMPILING = """
import os, sys
from numba.core.dispatcher import Dispatcher
from charlie import CharlieError
from charlie.cli.main import app

Dispatcher.compile = lambda *_: os._exit(1)
for command in sys.argv[1:]:
    try:
        app(command.split(), standalone_mode=False)
    except CharlieError as error:
        print(error.code, error, flush=True)
"""


def test_a_bad_place_is_refused_before_anything_compiles(tmp_path):
    (tmp_path / "taken.csv").mkdir()
    command = [sys.executable, "-c", WITHOUT_COMPILING, *REFUSALS]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    for line, cause in zip(done.stdout.splitlines(), REFUSALS.values(), strict=True):
        assert line.startswith("cannot_write ")
        assert cause in line
    assert os.listdir(tmp_path) == ["taken.csv"]  # noqa: PTH208


@pytest.mark.parametrize("command", ["simulate --report", "simulate --record", "arena --report"])
def test_a_run_does_not_overwrite_its_own_bot(tmp_path, command):
    charlie.write_chart(solved_game(charlie.Rules()).chart, path := tmp_path / "mine.csv")
    before = path.read_bytes()
    done = CliRunner().invoke(app, [*command.split(), str(path), "--bot", str(path)])
    assert isinstance(done.exception, CannotWrite)
    assert "cannot share the file" in str(done.exception)
    assert path.read_bytes() == before


def test_a_pipe_is_a_place_to_write():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe, os.fdopen(writing, "wb"):
        check_writable(f"/dev/fd/{writing}")
        write_atomically(f"/dev/fd/{writing}", b"cards")
        assert pipe.read(5) == b"cards"


@pytest.mark.parametrize("command", ["simulate --rounds 1 --engine events --json", "replay -"])
def test_a_noisy_plugin_leaves_the_json_whole(tmp_path, command):
    (tmp_path / "noisy.py").write_text("import os\nprint('in Python')\nos.write(1, b'in C')")
    (installed := tmp_path / "noisy-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: noisy\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[charlie]\nnoisy = noisy\n")
    record = json.dumps({"bets": [10], "cards": "T 9 T 8", "plays": "stand"})
    arguments = [sys.executable, "-m", "charlie", *command.split()]
    done = subprocess.run(arguments, cwd=tmp_path, input=record, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "in Python\nin C")
    assert "net_cents" in str(json.loads(done.stdout))
