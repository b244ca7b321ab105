import csv
import io
import json
import signal
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from xml.etree import ElementTree

import pytest
from distributed import LocalCluster
from rich.console import Console

import charlie
from charlie.blackjack.learning.evolution.checkpoint import read_checkpoint
from charlie.blackjack.learning.evolution.settings import Settings
from charlie.blackjack.strategy.chart_files import read_chart
from charlie.cli.evolve_display import frame

TINY = "--population 8 --rounds 200 --final-rounds 0.4k --seed 3"
SHORT = f"--out c.csv {TINY} --generations 2"


@pytest.fixture
def run(command):
    def run(line, code=0):
        status, out, err = command("evolve", *line.split())
        assert status == code, err
        return err if code else out

    return run


def outcome(stem):
    with Path(f"{stem}-generations.csv").open(newline="") as file:
        rows = [row | {"seconds": None} for row in csv.DictReader(file)]
    return read_chart(f"{stem}.csv"), rows


def test_the_json_and_the_files_agree(run):
    result = json.loads(run(f"{SHORT} --preset vegas --elites 0 --json"))
    chart, rows = outcome("c")
    score = charlie.score_chart(chart, charlie.Rules.preset("vegas")).to_dict()
    assert {key: result[key] for key in score} == score
    assert (result["generations"], result["rounds"], result["seed"]) == (2, 8 * 600, 3)
    assert (result["stopped_by"], result["settings"]["elites"]) == ("generations", 0)
    assert [row["rounds"] for row in rows] == ["1600", "4800"]
    assert float(rows[-1]["ev"]) == pytest.approx(result["ev"])
    assert Path("c-fitness.png").read_bytes().startswith(b"\x89PNG")


def test_the_comparison_lists_every_costly_cell(run):
    text = run(f"{SHORT} --plot p.svg --csv g.csv")
    score = charlie.score_chart(read_chart("c.csv"), charlie.Rules())
    assert f"{score.regret:.4%}" in text
    assert all(f"{mistake.cost:.5%}" in text for mistake in score.mistakes)
    assert ElementTree.parse("p.svg").getroot().tag == "{http://www.w3.org/2000/svg}svg"
    assert sorted(path.name for path in Path().iterdir()) == ["c.csv", "g.csv", "p.svg"]


def test_every_setting_has_a_flag(run):
    text = run("--help")
    assert all(f"--{field.name.replace('_', '-')} " in text for field in fields(Settings))


def test_a_seed_gives_one_result_wherever_it_runs(run):
    run(f"{SHORT} --workers 1")
    alone = outcome("c")
    run(f"{SHORT} --workers 2")
    assert outcome("c") == alone
    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        run(f"{SHORT} --scheduler {cluster.scheduler_address}")
    assert outcome("c") == alone


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--out c.txt", "its name must end in .csv"),
        ("--out .", "it is a folder"),
        ("--plot no/p.png", "there is no folder no"),
        ("--plot p.gif", ".png or .svg"),
        ("--checkpoint ./c.csv", "--out and --checkpoint cannot share"),
        ("--resume nothing", "cannot read nothing"),
        ("--population many", "--population takes a whole number"),
        ("--mutation-rate x", "--mutation-rate takes a number"),
        ("--mutation-rate nan", "mutation_rate must be"),
        ("--selection best", "selection"),
        ("--workers 2 --scheduler x", "not both"),
    ],
)
def test_bad_input_is_refused_before_the_run(run, flags, message):
    assert message in run(f"{SHORT} {flags}", code=2)
    assert not list(Path().iterdir())


def test_only_the_stopping_limits_change_on_resume(run):
    first = json.loads(run(f"{SHORT} --checkpoint k --seconds 1e-9 --json"))
    assert (first["generations"], first["stopped_by"]) == (1, "time")
    for flag in ("--seed 4", "--generations 9", "--preset vegas", "--rule decks=1"):
        assert f"change its {flag.split()[0]} " in run(f"--out c.csv --resume k {flag}", code=2)
    assert "continue it with --resume" in run(f"{SHORT} --checkpoint k", code=2)
    assert "Finished after generation 2" in run(f"{SHORT} --resume k --seconds 0")

    evolution = read_checkpoint("k").resume()
    for width in (80, 120):
        console = Console(file=io.StringIO(), width=width)
        console.print(frame(evolution, console))
        screen = console.file.getvalue()
        assert len(screen.splitlines()) < 24
        assert screen.count("*") == len(evolution.history[-1].wrong_cells) + 1


def test_a_run_survives_ctrl_c_and_a_kill(run):
    flags = f"{TINY} --generations 70 --workers 1"
    run(f"--out whole.csv {flags}")
    for stop, start in ((signal.SIGKILL, "--checkpoint"), (signal.SIGINT, "--resume")):
        line = f"evolve --out c.csv {flags} {start} k --json"
        with subprocess.Popen(
            [sys.executable, "-m", "charlie", *line.split()],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            assert any(said.startswith("Generation") for said in process.stderr)
            process.send_signal(stop)
            out, _ = process.communicate(timeout=120)
    saved = read_checkpoint("k")
    assert (process.returncode, json.loads(out)["stopped_by"]) == (130, "interrupt")
    assert 2 <= len(saved.history) == json.loads(out)["generations"] < 70
    assert read_chart("c.csv") == saved.history[-1].chart
    run("--out c.csv --resume k")
    assert outcome("c") == outcome("whole")
