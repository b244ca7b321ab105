import json
import os
import signal
import subprocess
import sys

import pytest


@pytest.fixture
def simulate(command):
    return lambda *arguments: command("simulate", *arguments)


def test_json(simulate):
    rules = "--rule blackjack_pays=6:5 --rule double_on=9-11 --rule hit_soft_17=true"
    args = f"--bot b9 --bot n6 --rounds 1e2 --preset charlie {rules} --seed 0 --narrate --json"
    code, out, err = simulate(*args.split())
    result = json.loads(out)
    assert (code, result["seed"], result["engine"], result["rounds"]) == (0, 0, "events", 100)
    changed = {"blackjack_pays": "6:5", "double_on": "9-11", "hit_soft_17": True}
    assert result["rules"].items() >= (changed | {"charlie_cards": 5}).items()
    assert [seat["bot"] for seat in result["seats"]] == ["b9", "n6"]
    assert all(seat["ev"] == seat["net_cents"] / 50_000 for seat in result["seats"])
    assert "Round 100" in err


def test_narration_and_report(simulate):
    shoe = "scripted:cards=8 6 8 T 3 9 T 7"
    _, out, _ = simulate("--narrate", "--rounds=1", "--shoe-plugin", shoe, "--side-bet=21+3=1")
    for words in ("splits with 8s 8s", "doubles with 8s 3s (11), draws 9s", "21+3: Flush, +5"):
        assert words in out
    for words in ("6 decks", "Seed", "+400.000%", "Initial bets"):
        assert words in out


def test_a_configured_table(simulate, tmp_path):
    (tmp_path / "charlie.toml").write_text(
        '[[tables]]\nid = "t"\npreset = "vegas"\nmin_bet = 25\nbots = ["dealer"]\n'
        'shoe = { plugin = "scripted", cards = "T 9 T 8" }\n'
    )
    result = json.loads(simulate("--table=t", "--rule=decks=2", "--rounds=2", "--json")[1])
    assert (result["rules"]["surrender"], result["rules"]["decks"]) == ("late", 2)
    assert [(seat["bot"], seat["net_cents"]) for seat in result["seats"]] == [("dealer", 5000)]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--bot basik", "did you mean 'basic'"),
        ("--bot gone.py:Bot", "no such file"),
        ("--rounds 0", "--rounds"),
        ("--rounds 1.5", "--rounds"),
        ("--rounds 1e99", "at most"),
        ("--rule deks=2", "did you mean 'decks'"),
        ("--rule decks", "KEY=VALUE"),
        ("--side-bet 21+3", "NAME=CHIPS"),
        ("--side-bet 21+4=1", "did you mean '21+3'"),
        ("--shoe-plugin scripted", "needs the option cards"),
        ("--min-bet 0", "--min-bet takes a whole number from 1"),
        ("--min-bet 2k --max-bet 1e3", "minimum bet 2000 is above the maximum 1000"),
        ("--table nowhere", "nowhere"),
        ("--seed x", "--seed"),
        ("--precision 0", "half-width"),
        ("--workers 0", "--workers"),
        ("--bankroll lots", "--bankroll"),
        ("--engine fast --bot random", "'random' has no playbook"),
        ("--rounds 1e12 --report out.pdf", "out.pdf"),
        ("--rounds 1e12 --record no/such/folder", "there is no folder no/such"),
        ("--report a.csv --record ./a.csv", "the record and a report cannot share"),
    ],
)
def test_bad_input_exits_2(simulate, args, cause):
    code, out, err = simulate(*args.split())
    assert (code, out) == (2, "")
    assert cause in err


def test_reports_and_the_counters_options(simulate, tmp_path):
    args = "--bot hi-lo --precision 0.01 --bankroll 10k --spread 8 --report a.csv --report a.html"
    code, out, _ = simulate(*args.split(), "--json")
    result = json.loads(out)
    assert (code, result["engine"], result["bankroll"]) == (0, "fast", 10_000)
    assert result["seats"][0]["spread"] == 8
    assert all("hi-lo" in (tmp_path / name).read_text() for name in ("a.csv", "a.html"))


ANNOUNCING_RUN = """
import contextlib, signal, sys
from charlie.cli import main, simulate

@contextlib.contextmanager
def announce(*args, **options):
    yield lambda done: print("playing", file=sys.stderr, flush=True)

signal.signal(signal.SIGINT, signal.default_int_handler)
simulate.progress_bar = announce
main.main()
"""


@pytest.mark.parametrize("options", ["--bot=b9", "--bot=random --workers=1", "--bot=random"])
def test_ctrl_c_prints_what_was_gathered(options):
    args = f"simulate --rounds=1e13 --json {options}".split()
    with subprocess.Popen(
        [sys.executable, "-c", ANNOUNCING_RUN, *args],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            assert process.stderr.readline() == "playing\n"
            os.killpg(process.pid, signal.SIGINT)  # As a terminal does, to the workers too.
            out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    result = json.loads(out)
    assert (process.returncode, result["interrupted"]) == (130, True)
    assert result["rounds"] == result["seats"][0]["rounds_played"] > 0
    assert set(err.split()) <= {"playing"}


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "charlie", "simulate", "--narrate", "--rounds", "1M"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_start_up_imports_nothing_heavy():
    code = "import sys, charlie.cli.main; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"fastapi", "sqlalchemy", "pydantic", "uvicorn", "numpy"}
