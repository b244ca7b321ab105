"""`charlie.arena`, and the options that show an arena's rounds."""

import json
import shlex

import pytest

import charlie
from charlie.blackjack.arena import heats
from tests.support.downloads import bot, write

LATE_FAULT = """
    heard = 0
    def observe(self, event):
        self.heard += event.type == "shuffled"
        if self.heard == 2 and event.type == "shuffled":
            raise ValueError("the second shoe")
"""


class Limit(charlie.Bot):
    def __init__(self, limit):
        self.limit = limit

    def play(self, turn):
        return "hit" if turn.hand.total < self.limit else "stand"


def test_a_bot_in_memory_is_ranked_and_the_result_suits_a_notebook(tmp_path):
    result = charlie.arena([Limit(17), "dealer"], 100, seed=1, report=tmp_path / "out.json")
    assert isinstance(result, charlie.Arena)
    assert result.identical == [["Limit", "dealer"]]
    assert list(result.to_pandas()["luck_free.ev"]) == [e.luck_free.ev for e in result.standings]
    assert "decided identically" in result._repr_html_()
    assert json.loads((tmp_path / "out.json").read_text()) == result.to_dict()


def test_bots_that_only_bet_differently_are_not_identical():
    assert charlie.arena(["hi-lo:spread=2", "hi-lo:spread=4"], 300, seed=1).identical == []


def test_narration_tells_every_round_and_keeps_json_clean(command):
    status, out, err = command("arena", "--bot", "dealer", "--narrate", "--json", "--seed", 1)
    assert (status, err.count("dealer, shoe 1, round")) == (
        0,
        json.loads(out)["standings"][0]["rounds"],
    )
    assert "Dealer shows" in err


def test_a_fault_that_needs_earlier_shoes_is_replayed(command, tmp_path, monkeypatch):
    monkeypatch.setattr(heats, "_TABLES", 2)
    write(tmp_path, {"my bots/a.py": bot("int(open('n.txt').read())") + LATE_FAULT})
    write(tmp_path, {"my bots/n.txt": "17"})
    options = ("--rounds", 120, "--preset", "vegas", "--seed", 1, "--json")
    _, out, _ = command("arena", "my bots/a.py", *options)
    (fault,) = json.loads(out)["standings"][0]["fault_reports"][:1]
    assert (fault["method"], fault["shoe"], fault["round"]) == ("observe", 3, 1)
    status, out, _ = command(*shlex.split(fault["replay"])[1:])
    assert (status, out.count("a.py, shoe"), "ValueError: the second shoe" in out) == (0, 1, True)
    assert not list(tmp_path.rglob("__pycache__"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": 3}, "a spec, a path or a class"),
        ({"narrate": True}, "narrate is a function"),
        ({"decision_seconds": "1"}, "decision_seconds is above 0"),
        ({"memory": 0}, "memory is in megabytes"),
        ({"grades": "grades.xlsx"}, "must end in .csv"),
        ({"grades": 1}, "are paths"),
        ({"feedback": __file__}, "not a folder"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(charlie.CharlieError, match=cause):
        charlie.arena(**{"bots": "basic"} | arguments)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("12 --seed 1", "such as 3:12"),
        ("1:1", "needs --seed"),
        ("1:999 --seed 1", "no bot played"),
        ("9999:1 --seed 1", "no shoe 9,999"),
    ],
)
def test_a_round_that_cannot_be_replayed(command, options, cause):
    status, _, err = command("arena", "--bot", "basic", "--replay", *options.split())
    assert (status, cause in err) == (2, True)
