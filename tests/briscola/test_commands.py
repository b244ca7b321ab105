"""Briscola in the commands that need no server."""

import csv
import json
import runpy
import subprocess
import sys
from functools import partial

import pytest

import charlie
from charlie import games
from charlie_briscola import Briscola
from tests.support.json_output import json_of

GAME = ("--game", "briscola")
BOTH = ("--bot", "greedy", "--bot", "random", "--seed", 1)
BOT = "import {0}\nclass Mine({0}.Bot):\n    def play(self, turn):\n        {1}\n"


@pytest.fixture
def run(command):
    return partial(json_of, command)


def test_a_simulation_is_the_same_on_any_number_of_workers(run, tmp_path):
    simulate = ("simulate", *GAME, *BOTH, "--rounds", 250)
    greedy, random = run(*simulate, "--workers", 1, "--record", "one.jsonl")["seats"]
    assert run(*simulate, "--workers", 2, "--record", "two.jsonl")["seats"] == [greedy, random]
    assert (tmp_path / "one.jsonl").read_text() == (tmp_path / "two.jsonl").read_text()
    assert greedy["wins"] == pytest.approx(0.775, abs=3 * greedy["se"])
    assert greedy["wins"] + greedy["draws"] + random["wins"] == pytest.approx(1)
    assert greedy["points"] + random["points"] == pytest.approx(120)


def test_a_simulation_is_narrated(command):
    status, out, _ = command("simulate", *GAME, "--narrate", "--rounds", 2)
    assert (status, out.count("Trick to random ("), out.count("are trumps")) == (0, 40, 2)


def test_the_arena_gives_shares_with_intervals(command, tmp_path):
    options = ("--rounds", 300, "--workers", 1, "--report", "a.json", "--report", "a.csv")
    status, out, _ = command("arena", *GAME, *BOTH, *options, "--report", "a.html")
    result = json.loads((tmp_path / "a.json").read_text())
    won, lost = result["pairs"]
    assert (status, result["ranked_by"], won["bot"]) == (0, "wins", "greedy")
    assert won["low"] < 0.775 < won["high"]
    assert won["wins"] + won["draws"] + lost["wins"] == pytest.approx(1)
    assert won["intervals"]["points"]["low"] > 60
    cell = f"{won['wins']:.1%} ±{won['high'] - won['wins']:.1%}"
    assert cell in out and cell in (tmp_path / "a.html").read_text("utf-8")
    first, _ = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert float(first["wins"]) == pytest.approx(won["wins"])


def test_the_arena_leaves_no_luck_between_equal_bots():
    result = charlie.arena(["greedy", "greedy:"], 20, game="briscola", seed=1, workers=1)
    pair = result.to_dict()["pairs"][0]
    assert (pair["points"], pair["intervals"]["points"]["se"]) == (60, 0)


def test_a_round_of_a_later_task_is_told_again(command):
    arena = ("arena", *GAME, *BOTH, "--rounds", 260, "--workers", 1)
    whole, alone = command(*arena, "--narrate")[1], command(*arena, "--replay", 257)[1]
    assert alone.startswith("Round 257") and alone in whole


def test_a_new_package_passes_its_test_and_its_check(command, run, tmp_path, monkeypatch):
    status, out, _ = command("plugins", "new", "canny", *GAME)
    assert (status, "charlie plugins check canny --game briscola" in out) == (0, True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", "site", "./canny"], check=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=":")
    written = runpy.run_path("canny/test_charlie_briscola_bot_canny.py")
    assert [test() for name, test in written.items() if name.startswith("test_")] == [None, None]
    assert run("plugins", "check", "canny", *GAME)["ok"]
    listed = {(each["kind"], each["name"]) for each in run("plugins", "list", *GAME)["plugins"]}
    assert {("briscola-bot", "canny"), ("briscola-bot", "greedy")} <= listed
    assert "canny is a briscola bot" in command("simulate", "--bot", "canny")[2]


def test_listing_makes_no_bot_and_leaves_out_file_loaders(run, monkeypatch):
    def heavy():
        """Needs a large library."""
        raise AssertionError("it was made")

    monkeypatch.setattr(Briscola, "bots", {".weights": heavy, "heavy": heavy})
    listed = [(each["name"], each["summary"]) for each in run("plugins", "list", *GAME)["plugins"]]
    assert listed[1:] == [("heavy", "Needs a large library.")]


@pytest.mark.parametrize(
    ("package", "play", "options", "cause"),
    [
        ("charlie", "return 'hit'", GAME, "Mine is a blackjack bot, so leave out --game"),
        ("charlie_briscola", "pass", (), "Mine is a briscola bot, so use --game briscola"),
        ("charlie_briscola", "return turn.trump", GAME, "is not in your hand; choose"),
        ("charlie_briscola", "turn.hand[0]", GAME, "without a `return`"),
    ],
)
def test_first_mistakes(command, tmp_path, package, play, options, cause):
    (tmp_path / "mine.py").write_text(BOT.format(package, play))
    status, out, err = command("plugins", "check", "mine.py", *options, "--seed", 1)
    assert status != 0 and cause in out + err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("plugins", "check", "basic", *GAME), "basic is a blackjack bot"),
        (("plugins", "check", "absent.py", *GAME), "no such file"),
        (("simulate", "--bot", "greedy"), "use --game briscola"),
        (("plugins", "new", "mine", "--kind", "shoe", *GAME), "--kind shoe is for blackjack"),
        (("play", *GAME, "--bot", "gredy"), "did you mean 'greedy'"),
    ],
)
def test_bad_input_names_the_cause(command, arguments, cause):
    status, _, err = command(*arguments)
    assert (status, cause in err) == (2, True), err


def test_a_table_in_python_refuses_a_card_and_goes_on():
    table = games.Table("briscola", [None, "greedy"], seed=1)
    turn = table.deal()
    with pytest.raises(charlie.CharlieError, match="not in your hand"):
        table.play(turn.board[0])
    with pytest.raises(charlie.CharlieError, match="not over"):
        _ = table.result
    assert turn.cards[0] not in table.play(turn.cards[0]).cards
