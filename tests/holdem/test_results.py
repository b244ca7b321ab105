"""Hold'em's bots and their figures, in simulations and in the arena."""

import json
import subprocess
import sys

import pytest

from charlie_holdem import Turn
from charlie_holdem.learning import player_files
from charlie_holdem.tight import TightBot
from charlie_holdem.trained import SHIPPED

# It writes down all that a turn can tell it.
NOSY = """
from charlie_holdem import Bot

class Nosy(Bot):
    def play(self, turn):
        names = [name for name in dir(turn) if name[0] != "_" and name != "random"]
        print([value for name in names if not callable(value := getattr(turn, name))])
        return turn.raise_pot(0.5) if turn.random.random() < 0.3 else turn.check_or_call()
"""


@pytest.fixture
def run(command):
    def run(name, bots, *options):
        specs = [f"--bot={bot}" for bot in bots.split()]
        status, out, err = command(name, "--game=holdem", *specs, "--seed=1", "--json", *options)
        assert status == 0, err
        return json.loads(out) | {"printed": err}

    return run


def test_big_blinds_per_100_are_the_net_cents_in_other_units(run):
    seats = run("simulate", "random caller random", "--rounds=200", "--rule=big_blind=10")["seats"]
    assert sum(seat["net_cents"] for seat in seats) == 0
    for seat in seats:
        assert seat["bb_per_100"] == pytest.approx(seat["net_cents"] / 1000 / 200 * 100)
        assert seat["low"] == pytest.approx(seat["bb_per_100"] - 1.96 * seat["se"], abs=1)


def test_a_bot_meets_the_same_game_whether_or_not_the_hands_are_watched(run, command, tmp_path):
    (tmp_path / "nosy.py").write_text(NOSY)
    quick, told = (
        run("simulate", "nosy.py random caller tight", "--rounds=230", "--rule=ante=1", *more)
        for more in ([], ["--record=hands.jsonl"])
    )
    assert "Play(seat=" in quick["printed"]
    assert quick | {"seconds": 0} == told | {"seconds": 0}
    records = [json.loads(line) for line in (tmp_path / "hands.jsonl").read_text().splitlines()]
    replayed = [json.loads(line) for line in command("replay", "hands.jsonl")[1].splitlines()]
    assert replayed == [record["expect"] for record in records]
    assert {sum(line["finishing_stacks"]) for line in replayed} == {4 * 20_000}


def test_an_illegal_raise_gets_the_legal_range(command, tmp_path):
    bot = NOSY.replace("turn.raise_pot(0.5) if turn.random.random() < 0.3", "Move('raise', 1) if 1")
    (tmp_path / "tiny.py").write_text("from charlie.games import Move\n" + bot)
    status, _, err = command("simulate", "--game=holdem", "--bot=caller", "--bot=tiny.py")
    assert status == 2
    assert "raise takes 4 to 200 chips in steps of 1, not 0.01" in err


def test_the_arena_takes_out_the_luck_of_the_deal_and_of_all_ins(run):
    pairs = run("arena", "tight random regressor", "--rounds=500", "--workers=1")["pairs"]
    found = {(pair["bot"], pair["other"]): pair for pair in pairs}
    assert found["regressor", "random"]["low"] > 0
    assert found["tight", "random"]["bb_per_100"] == pytest.approx(
        -found["random", "tight"]["bb_per_100"]
    )
    errors = {name: each["se"] for name, each in found["regressor", "random"]["intervals"].items()}
    assert errors["bb_per_100"] < 0.85 * errors["bb_per_100_as_dealt"]
    twins = run("arena", "caller caller", "--rounds=50", "--workers=1")["standings"]
    assert [(each["bb_per_100"], each["se"]) for each in twins] == [(0, 0)] * 2


def test_tight_plays_by_its_cards_its_position_and_the_price():
    def action(*arguments, **options):
        answer = TightBot().play(Turn.of(*arguments, **options))
        return getattr(answer, "action", answer)

    six = {"stacks": [200] * 6}
    assert (action("As Ad", **six), action("7c 2d", **six)) == ("raise", "fold")
    assert (action("Ks 7s", **six), action("Ks 7s", plays="fold fold fold", **six)) == (
        "fold",
        "raise",
    )
    assert action("As Ad", plays="raise:200") == "call"
    middle_pair = ("9s 8s", "Ah 9d 2c")
    assert action(*middle_pair, "raise:20 call raise:4") in ("call", "raise")
    assert action("5s 4s", "Ah 9d Kc", "raise:20 call raise:100") == "fold"


@pytest.mark.parametrize(("other", "hands"), [("random", 600), ("caller", 600)])
def test_the_shipped_regressor_wins(run, other, hands):
    assert (
        run("simulate", f"regressor {other}", f"--rounds={hands}", "--workers=1")["seats"][0]["low"]
        > 0
    )


def test_the_shipped_regressor_is_small_and_plays_without_scikit_learn():
    assert SHIPPED.stat().st_size < 2e6
    assert player_files.read(SHIPPED).facts["seed"] == 1
    program = "import sys; sys.modules['sklearn'] = None; from charlie.cli.main import main; main()"
    words = ["simulate", "--game=holdem", "--bot=regressor", "--bot=tight", "--rounds=5", "--json"]
    assert (
        json.loads(subprocess.check_output([sys.executable, "-c", program, *words]))["rounds"] == 5
    )


def test_a_new_bot_from_the_template_passes_its_own_tests(command, tmp_path, monkeypatch):
    assert command("plugins", "new", "shark", "--game=holdem")[0] == 0
    (tests,) = tmp_path.rglob("test_*.py")
    monkeypatch.syspath_prepend(next(tmp_path.rglob("*shark.py")).parent)
    exec(tests.read_text(), found := {})
    assert [test() for name, test in found.items() if name.startswith("test_")] == [None] * 2
