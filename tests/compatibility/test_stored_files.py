"""What users have stored opens whole in every later release. Databases are in `tests/store`."""

import json
import shutil
from pathlib import Path

import gymnasium
import pytest
from gymnasium.envs.registration import EnvSpec
from sklearn.tree import DecisionTreeRegressor

import charlie
import charlie.testing
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.solver.cache import solved_game
from charlie.cli.saved_guests import remembered_token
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


@pytest.mark.parametrize(
    ("name", "points"), [("briscola-gru-1", 44.3), ("briscola-checkpoint-1", 43.55)]
)
def test_a_briscola_network_plays_as_it_did(printed, name, points):
    bots = [f"--bot={STORED / name}.safetensors", "--bot=greedy"]
    (run,) = printed("simulate", "--game=briscola", *bots, "--rounds=20", "--seed=1", "--json")
    assert run["seats"][0]["points"] == pytest.approx(points)


@pytest.mark.parametrize(("name", "cents"), [("trees", 117_100), ("network", 61_100)])
def test_a_holdem_player_plays_as_it_did(printed, name, cents):
    bots = [f"--bot={STORED}/holdem-{name}-1.safetensors", "--bot=caller"]
    (run,) = printed("simulate", "--game=holdem", *bots, "--rounds=20", "--seed=1", "--json")
    assert run["seats"][0]["net_cents"] == cents


@pytest.mark.parametrize(("name", "count"), [("rounds-1.jsonl", 20), ("holdem-rounds-1.jsonl", 5)])
def test_round_records_replay_to_their_results(printed, name, count):
    lines = (STORED / name).read_text().splitlines()
    assert len(lines) == count
    assert printed("replay", STORED / name) == [json.loads(line)["expect"] for line in lines]


def test_a_downloaded_hand_replays_and_the_log_of_its_deal_is_verified(printed):
    assert printed("replay", STORED / "holdem-1.phhs") == [{"finishing_stacks": [100, 200]}]
    (verdict,) = printed("verify", STORED / "holdem-log-1.jsonl", "--json")
    assert verdict["verified"] and len(verdict["deals"]) == 1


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


def test_a_regressor_with_its_own_features_and_estimator_is_fitted_again():
    class Totals(charlie.RegressorPlayer):
        def features(self, turn, action):
            return [turn.hand.total, turn.hand.soft, list(charlie.Action).index(action)]

    path = STORED / "regressor-own-features-1.skops"
    player = Totals.load(path, DecisionTreeRegressor(random_state=1))
    stored_chart = BlackjackRegistry.discover().create_bot(str(path)).chart_for(player.rules)
    assert player.chart_for(player.rules) == stored_chart


def test_a_gymnasium_spec_makes_both_forms_of_the_environment():
    spec = EnvSpec.from_json((STORED / "gymnasium-spec-1.json").read_text())
    assert gymnasium.make(spec).reset(seed=1)[0].shape == (18,)
    tables = gymnasium.make_vec(spec, 2, vectorization_mode="vector_entry_point")
    assert tables.reset(seed=1)[0].shape == (2, 18)


def test_the_terminal_finds_its_guest(tmp_path, monkeypatch):
    shutil.copytree(STORED / "data-folder-1", tmp_path / "charlie")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert remembered_token("http://127.0.0.1:8000", "Ann") == "a-token-of-no-house"


def test_a_cache_of_solved_games_gives_the_same_game(tmp_path, monkeypatch):
    """A cache may be read or solved again, but its entry must not serve for other rules."""
    shutil.copytree(STORED / "cache-folder-1", tmp_path / "charlie")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (entry,) = (json.loads(path.read_text()) for path in tmp_path.rglob("*.json"))
    solved_game.cache_clear()
    game = solved_game(charlie.Rules(decks=3))
    assert (game.edge, game.chart.to_dict()) == (pytest.approx(entry["edge"]), entry["chart"])
    assert solved_game(charlie.Rules(decks=3, dealer_22="push")).edge < game.edge - 0.05
