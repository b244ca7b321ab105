"""The manual's game, installed from outside, in the commands that need no server."""

import json
import runpy
from functools import partial

import pytest

from charlie.games import Measure
from charlie.headless.simulation import simulate_game
from charlie.plugin.registry import Registry
from tests.support.json_output import json_of
from tests.support.three_card import game_with

pytestmark = pytest.mark.usefixtures("installed")

GAME = ("--game", "three-card")
BOT = (
    "from charlie import games\nclass Mine(games.GameBot):\n    def play(self, turn):\n        {}\n"
)
CALLS = "return 'call' if 'call' in turn.actions else 'check'"


@pytest.fixture
def run(command):
    return partial(json_of, command)


def test_it_is_listed_and_passes_its_check(run):
    listed = [(each["kind"], each["name"]) for each in run("plugins", "list")["plugins"]]
    assert {("game", "three-card"), ("game", "blackjack")} <= set(listed)
    assert run("plugins", "check", "three-card")["ok"]


def test_a_simulation_repeats_sums_to_zero_and_replays(run, command, tmp_path):
    bots = ("--bot", "bluffer:bluffs=0", "--bot", "caller", "--rounds", "600", "--seed", "1")
    result = run("simulate", *GAME, *bots, "--rule", "stake=1000", "--record", "hands.jsonl")
    bluffer, caller = result["seats"]
    assert bluffer["net_cents"] == -caller["net_cents"]
    # It wins 6 with the king, loses 1 with the jack, and breaks even with the queen.
    assert bluffer["chips_per_round"] == pytest.approx(5 / 3, abs=4 * bluffer["se"])
    assert bluffer["wins"] + caller["wins"] == pytest.approx(1)
    assert run("simulate", *GAME, *bots, "--rule", "stake=1000")["seats"] == result["seats"]
    records = [json.loads(line) for line in (tmp_path / "hands.jsonl").read_text().splitlines()]
    assert [record["players"][0]["seat"] for record in records[:4]] == [0, 1, 0, 1]
    status, out, _ = command("replay", "hands.jsonl")
    assert (status, [*map(json.loads, out.splitlines())]) == (0, [r["expect"] for r in records])


@pytest.mark.parametrize(
    ("record", "result"),
    [
        ({"cards": "K J Q", "plays": "bet:300 call"}, [400, -400]),
        ({"cards": "j, k", "plays": "Check BET:100 fold"}, [-100, 100]),
        ({"cards": "K", "plays": "check check"}, "too few cards"),
        ({"cards": "K K", "plays": "check check"}, "K is listed more often"),
        ({"cards": "K A", "plays": "check check"}, "'A' is not a card"),
        ({"cards": "K J", "plays": "check"}, "too few plays: seat 2"),
        ({"cards": "K J", "plays": "check check check"}, "too many plays"),
        ({"cards": "K J", "plays": "bet:600"}, "bet takes 1 to 5 chips"),
        ({"cards": "K J", "plays": "bet"}, "bet takes 1 to 5 chips"),
        ({"cards": "K J", "plays": "call"}, "play 1, for seat 1: 'call' is not on offer"),
        ({"cards": "K J", "rules": {"stak": 1}}, "did you mean 'stake'"),
        ({"cards": "K J", "players": [{"seat": 0, "cents": 5}]}, "takes 2 players, not 1"),
        ({"cards": "K J", "game": "tree-card"}, "did you mean 'three-card'"),
    ],
)
def test_records_as_people_type_them(command, tmp_path, record, result):
    (tmp_path / "one").write_text(json.dumps({"game": "three-card"} | record))
    line = json.loads(command("replay", "one")[1])
    if isinstance(result, str):
        assert result in line["error"]["message"]
    else:
        assert line == {"net_cents": result, "finishing_stacks": [2000 + net for net in result]}


def test_the_arena_plays_each_deal_from_both_sides(run, tmp_path):
    (folder := tmp_path / "class").mkdir()
    for name, play in {"copy": CALLS, "cheat": "return 'win'", "typo": "("}.items():
        (folder / f"{name}.py").write_text(BOT.format(play))
    bots = ("--bot", "caller", "--bot", "bluffer:bluffs=0", "class")
    result = run("arena", *GAME, *bots, "--rounds", "100", "--seed", "1", "--workers", "1")
    standings = {each["bot"]: each for each in result["standings"]}
    assert standings["bluffer:bluffs=0"]["rank"] == 1
    assert (standings["cheat.py"]["status"], standings["typo.py"]["status"]) == (
        "unseated",
        "broken",
    )
    assert "'win' is not on offer" in standings["cheat.py"]["fault_reports"][0]
    pairs = {(pair["bot"], pair["other"]): pair for pair in result["pairs"]}
    assert (pairs["caller", "copy.py"]["chips_per_round"], pairs["caller", "copy.py"]["se"]) == (
        0,
        0,
    )
    assert pairs["bluffer:bluffs=0", "caller"]["low"] > 0


def test_a_bots_fault_is_named(command, tmp_path):
    (tmp_path / "mine.py").write_text(BOT.format("return 1 / 0"))
    status, _, err = command("simulate", *GAME, "--bot", "mine.py", "--bot", "caller", "--seed", 1)
    assert (status, "seat 1 failed in round 1 of seed 1" in err) == (2, True)
    assert "mine.py, line 4" in err
    status, out, _ = command("plugins", "check", "mine.py", *GAME)
    assert (status, "ZeroDivisionError" in out) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("simulate", *GAME, "--bot", "caller"), "takes 2 players, not 1"),
        (
            ("simulate", *GAME, "--bot", "basic", "--bot", "caller"),
            "unknown three-card bot 'basic'",
        ),
        (("simulate", *GAME, "--preset", "vegas"), "--preset is for blackjack"),
        (("simulate", *GAME, "--rule", "max_bet=many"), "max_bet"),
        (("simulate", "--game", "tree-card"), "did you mean 'three-card'"),
        (("arena", *GAME, "--bot", "caller"), "name at least two"),
        (("train", "gru", *GAME), "unknown three-card trainer 'gru'"),
    ],
)
def test_bad_input_names_the_cause(command, arguments, cause):
    status, _, err = command(*arguments)
    assert (status, cause in err) == (2, True), err


def test_a_new_bot_passes_its_test(command, tmp_path, monkeypatch):
    assert command("plugins", "new", "caller", *GAME)[0] == 0
    monkeypatch.syspath_prepend(tmp_path / "caller")
    tests = runpy.run_path("caller/test_charlie_three_card_bot_my_caller.py")
    tests["test_it_plays_whole_rounds_against_itself"]()


def test_a_measure_of_the_games_own_heads_its_figures():
    in_antes = Measure("antes_per_100", "Antes", of=lambda result, seat: result.net_cents[seat])
    game = game_with()
    game.measures = (in_antes,)
    configured = game.configure("three-card", {}, None)
    seat, _ = simulate_game(configured, ["bluffer", "caller"], 150, 1, Registry())["seats"]
    assert seat["antes_per_100"] == pytest.approx(100 * seat["chips_per_round"])
    assert seat["se"] == pytest.approx(100 * seat["intervals"]["chips_per_round"]["se"])


def test_a_game_has_trainers_of_its_own(command):
    assert command("train", "mlp", *GAME, "--rounds", "7")[:2] == (0, "trained for 7\n")
