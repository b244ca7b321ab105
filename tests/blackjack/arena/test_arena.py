import csv
import json
import random
import statistics
import subprocess
import sys

import pytest

from charlie import CharlieError, Rules
from charlie.blackjack.arena import heats
from charlie.blackjack.arena.report import check_arena_report
from charlie.blackjack.arena.run import run_arena
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.request import Request
from charlie.headless.entrants import entrants_from
from charlie.headless.pairing import ShoeSums
from charlie.plugin.workers.supervisor import WorkerLimits

MIMIC = "return 'hit' if turn.hand.total < 17 else 'stand'"
MARKED_UP = "=<b>$x$:a=1.py"
WATCHER = """
    cards = 0
    def observe(self, event):
        if event.type == "shuffled":
            self.cards = 0
        elif event.type in ("card_dealt", "hole_revealed") and event.card:
            self.cards += 1
    def bet(self, betting):
        assert self.cards == len(betting.seen)
        return 5 if self.cards > 100 else 0
"""


def bot(play=MIMIC, more="", name="Mine"):
    head = f"import os\nfrom charlie import Bot\nclass {name}(Bot):\n"
    return f"{head}    def play(self, turn):\n        {play}\n{more}"


def arena(*bots, rounds=1500, rules=None, workers=1):
    entrants = entrants_from(map(str, bots), Kind.BOT, BlackjackRegistry.discover())
    request = Request(rounds=rounds, seed=1, workers=workers)
    return run_arena(entrants, rules or Rules(), request, WorkerLimits(seconds=10))


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, source in {
        MARKED_UP: bot(f"print('chatter'); {MIMIC}"),
        "exits.py": bot("os._exit(1)"),
        "raises.py": bot("1 / 0"),
        "typo.py": "def (",
        "gaps.csv": "not a chart",
        "stands.py": bot("return 'stand'"),
        "watcher.py": bot(more=WATCHER),
        "shy.py": bot(more="    def bet(self, betting): return 0"),
    }.items():
        (folder / name).write_text(source)
    options = "--bot dealer --rounds 1500 --seed 1 --json --decision-seconds 10"
    reports = "--report out.html --report out.csv --report out.json"
    command = [sys.executable, "-m", "charlie", "arena", ".", *f"{options} {reports}".split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    data = json.loads(done.stdout)
    return folder, data, {each["bot"]: each for each in data["standings"]}, done.stderr


def test_faulty_bots_come_last_with_their_reasons(classroom):
    _, data, by_name, _ = classroom
    statuses = [each["status"] for each in data["standings"]]
    assert statuses == ["ranked"] * 4 + ["never bet"] + ["unseated"] * 2 + ["broken"] * 2
    assert by_name["exits.py"]["faults"] == by_name["raises.py"]["faults"] == 3
    assert "1 / 0" in by_name["raises.py"]["fault_reports"][0]["traceback"]
    assert "SyntaxError" in by_name["typo.py"]["fault_reports"][0]["reason"]


def test_the_same_play_in_a_worker_differs_by_exactly_nothing(classroom):
    _, _, by_name, _ = classroom
    lead = by_name["dealer"]["lead"]
    assert (lead["other"], lead["difference"], lead["se"]) == (MARKED_UP, 0, 0)
    assert not lead["told_apart"]
    assert by_name["dealer"]["cost"] == by_name[MARKED_UP]["cost"] > 0


def test_a_bot_that_sits_out_sees_the_cards_go_by(classroom):
    watcher = classroom[2]["watcher.py"]
    assert watcher["faults"] == 0
    assert watcher["rounds"] > watcher["sat_out"] > 500


def test_habits_are_in_words(classroom):
    habits = classroom[2]["stands.py"]["habits"]
    assert len(habits) == 3
    assert all(each["habit"].startswith("stands on ") for each in habits)
    assert habits[0]["cost"] >= habits[1]["cost"] >= habits[2]["cost"] > 0


def test_prints_are_capped_and_names_stay_text(classroom):
    folder, data, _, stderr = classroom
    assert 0 < stderr.count("chatter") <= heats.MOST_OUTPUT / len("chatter")
    page = (folder / "out.html").read_text()
    assert "=&lt;b&gt;$x$" in page
    assert "<b>$x$" not in page
    rows = csv.DictReader((folder / "out.csv").read_text().splitlines())
    assert f"'{MARKED_UP}" in [row["bot"] for row in rows]
    assert json.loads((folder / "out.json").read_text()) == data


def test_workers_do_not_change_the_standings(monkeypatch):
    monkeypatch.setattr(heats, "HEAT_ROUNDS", 600)
    alone, shared = (arena("random", "b9", workers=workers) for workers in (1, 2))
    assert alone.standings == shared.standings
    assert alone.standings[0].bot == "b9"
    assert alone.standings[0].lead.told_apart


def test_a_shoe_is_the_same_however_the_heats_are_cut(monkeypatch):
    whole = arena("dealer", rounds=400).standings[0]
    monkeypatch.setattr(heats, "HEAT_ROUNDS", 100)
    assert arena("dealer", rounds=400).standings[0].path == whole.path


def test_exact_play_costs_nothing_and_a_shoe_may_be_one_round():
    (exact,) = arena("exact", rounds=200, rules=Rules(penetration=0)).standings
    assert (exact.rounds, exact.cost, exact.habits) == (200, 0, [])


def test_a_shoe_that_runs_dry_ends():
    result = arena("random", rounds=500, rules=Rules(decks=1, penetration=0.95))
    assert 400 < result.standings[0].rounds < 600


def test_the_paired_error_is_that_of_the_residuals():
    chance, sums = random.Random(1), ShoeSums(2)
    bets = [[chance.randint(5, 50) for _ in range(40)] for _ in range(2)]
    nets = [[chance.randint(-bet, bet) for bet in row] for row in bets]
    for part in (slice(25), slice(25, 40)):
        sums.add(len(bets[0][part]), {n: (nets[n][part], bets[n][part]) for n in range(2)})
    evs = [sum(net) / sum(bet) for net, bet in zip(nets, bets, strict=True)]
    residuals = [
        [(nets[n][k] - evs[n] * bets[n][k]) / statistics.mean(bets[n]) for k in range(40)]
        for n in range(2)
    ]
    gaps = [a - b for a, b in zip(*residuals, strict=True)]
    assert sums.ev(0) == pytest.approx((evs[0], statistics.stdev(residuals[0]) / 40**0.5))
    expected = (evs[0] - evs[1], statistics.stdev(gaps) / 40**0.5)
    assert sums.difference(0, 1) == pytest.approx(expected)


def test_a_folder_is_listed_without_running_it(tmp_path):
    (tmp_path / "two.py").write_text(f"import tools\n{bot(name='A')}{bot(name='B')}1 / 0")
    (tmp_path / "tools.py").write_text("LIMIT = 17")
    (tmp_path / "test_two.py").write_text("")
    entrants = entrants_from([str(tmp_path)], Kind.BOT, BlackjackRegistry.discover())
    assert [each.label for each in entrants] == ["two.py:A", "two.py:B"]


def test_bad_input_names_the_cause(tmp_path):
    for bots, cause in (
        ([], "name the bots"),
        (["basik"], "basic"),
        ([tmp_path], "holds no bots"),
        ([tmp_path / "gone.py"], "no such file"),
    ):
        with pytest.raises(CharlieError, match=cause):
            arena(*bots)
    for name in ("out.png", "gone/out.json", "gone/out.csv"):
        with pytest.raises(CharlieError, match="cannot write"):
            check_arena_report(tmp_path / name)


@pytest.mark.parametrize("megabytes", ["1e15", "1048577"])
def test_an_impossible_memory_cap_is_a_usage_error(command, megabytes):
    status, _, err = command("arena", "--bot", "basic", "--memory", megabytes)
    assert (status, "--memory is in megabytes, and at most 1,048,576" in err) == (2, True)


def test_a_spread_that_the_maximum_clips_is_warned_of(command):
    status, _, err = command("arena", "--bot", "hi-lo:spread=200", "--rounds", "50")
    assert (status, "Warning: For the bot 'hi-lo:spread=200'" in err) == (0, True)
    assert "500" in err
