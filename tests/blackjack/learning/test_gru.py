"""The recurrent player: its training, its files, and the bot."""

import json
import subprocess
import sys
from dataclasses import replace
from itertools import islice
from random import Random

import jax
import numpy as np
import pytest
from numba import njit
from typer.testing import CliRunner

import charlie
from charlie import Card, CharlieError, Rules, testing
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.kernel.forecast_play import play_round
from charlie.blackjack.kernel.shoe import begin_round
from charlie.blackjack.learning.gru import evaluation, training
from charlie.blackjack.learning.gru.player import Player, policy_in
from charlie.blackjack.learning.gru.plots import HI_LO
from charlie.blackjack.learning.gru.policy import Policy
from charlie.blackjack.learning.model_files import load_model
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.chunks import Chunk
from charlie.blackjack.simulator.engine import HeadlessTable
from charlie.blackjack.simulator.setup import RunPlugins, Setup
from charlie.blackjack.solver.hands import RANK_LETTERS
from charlie.cli.main import app
from charlie.files.models import BadModel
from charlie_plugins.recurrent import SHIPPED, GruBot, shipped_gru

CLASSIC = Rules()
LOW, HIGH = "2 3 4 5 6 " * 8, "T J Q K A " * 8


@pytest.fixture(scope="module")
def policy():
    return policy_in(load_model(SHIPPED))


def train(out, *options):
    arguments = ["train", "gru", "--out", str(out), "--json", *options]
    return json.loads(CliRunner().invoke(app, arguments, catch_exceptions=False).stdout)


def test_brief_training_beats_random_and_repeats_by_seed(tmp_path):
    out = tmp_path / "a.safetensors"
    run = train(out, "--rounds", "500k", "--seed", "3", "--spread", "4", "--preset", "vegas")
    assert 500_000 <= run["rounds"] < 510_000 and run["seconds"] > 0 and run["regret"] < 0.01
    for name in ("a.curve.png", "a.weights.png"):
        assert (tmp_path / name).read_bytes().startswith(b"\x89PNG")
    model = load_model(out)
    assert model.rules == Rules.preset("vegas")
    assert model.facts == {"seed": 3, "rounds": run["rounds"], "spread": 4}
    learned, random = charlie.simulate([str(out), "random"], 2000, rules="vegas", seed=1).seats
    assert learned.ev > random.ev + 0.2
    *_, again = training.train(model.rules, 500_000, 3)
    assert all((again.policy.arrays[name] == array).all() for name, array in model.arrays.items())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--spread", "0"], "spread must be"),
        (["--rounds", "0"], "--rounds"),
        (["--out", "model.pkl"], ".safetensors"),
        (["--weights", "weights.txt"], ".png"),
        (["--curve", "same.png", "--weights", "same.png"], "cannot share the file"),
    ],
)
def test_bad_options_are_refused_before_training(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CharlieError, match=cause):
        train("a.safetensors", *options)
    assert not list(tmp_path.iterdir())


def test_numpy_forecasts_as_jax_does():
    random = np.random.default_rng(0)
    network = jax.tree.map(lambda a: a + random.normal(0, 0.3, a.shape), training.Network(random))
    cards = random.permutation(np.array([card.value - 1 for card in DECK] * 6))
    depths, inputs = training._shoe_states(cards[None], 233, random)
    twin = Policy(network.arrays(), CLASSIC)
    forecasts = [twin.forecast_after(cards[:depth], 6) for depth in depths[0]]
    assert np.allclose(forecasts, training._forecasts(network, inputs)[0], atol=1e-3)


class Dealt(charlie.Shoe):
    """Deals whole shoes, each up to its cut card."""

    def __init__(self, shoes):
        self.shoes = iter(shoes)

    def shuffle(self, cards, rules, random):
        self.ranks, self.behind_cut_card = list(next(self.shoes)), len(cards) - rules.cut_card

    def draw(self):
        return Card(RANK_LETTERS[self.ranks.pop(0)])

    def wants_shuffle(self):
        return len(self.ranks) <= self.behind_cut_card


@njit
def shuffle(shoe):
    begin_round(shoe, 0)


@pytest.mark.parametrize("preset", ["classic", "european"])
def test_the_fast_evaluation_wins_what_the_bot_wins_at_a_real_table(policy, preset, monkeypatch):
    rules, rounds, shoes = Rules.preset(preset), 2000, []

    def play_and_note_the_shoe(game, like, seat, values, tables, forecasts):
        if tables.seen[0] == 0:
            rows = {name: getattr(tables, name)[0] for name in ("cards", "marks", "random")}
            shuffle(like._replace(**rows))
            shoes.append(tables.cards[0].tolist())
        play_round(game, like, seat, values, tables, forecasts)

    monkeypatch.setattr(evaluation, "play_round", play_and_note_the_shoe)
    played = islice(evaluation.played_rounds(policy, rules, 12, 1, 1), rounds)
    cents = [round(200 * bets[0] * tables.won[0]) for bets, tables in played]
    assert max(cents) >= 200 * 12
    setup = Setup(rules, [shipped_gru()], Dealt(shoes), {}, [], 2, 500)
    table = HeadlessTable(
        setup, RunPlugins(BlackjackRegistry.discover()), Chunk(1, 0, rounds, 1, 0)
    )
    for total in np.cumsum(cents):
        table.play(1)
        assert table.seats[0].net_cents == total


def test_the_shipped_player_has_found_a_count_and_the_chart(policy):
    assert load_model(SHIPPED).facts["seed"] == 1
    assert np.corrcoef(evaluation.rank_weights(policy, CLASSIC), HI_LO)[0, 1] > 0.9
    assert charlie.score_chart(shipped_gru().chart_for(CLASSIC)).regret < 0.0005
    won = evaluation.winnings(policy, CLASSIC, 12, 500_000, 5)
    assert won.ev > won.margin


def test_the_cards_seen_move_its_bet_its_play_and_its_insurance():
    assert [testing.bet("gru", seen=seen, min_bet=5) for seen in ("", HIGH, LOW)] == [5, 5, 60]
    assert [testing.play("gru", "T 2", "4", seen=seen) for seen in (HIGH, LOW)] == ["hit", "stand"]
    assert [testing.insure("gru", "T 9", seen=seen) for seen in (HIGH, LOW)] == [False, True]


def test_bets_keep_to_the_spread_the_limits_and_the_bankroll():
    assert testing.bet("gru:spread=3", seen=LOW, min_bet=5) == 15
    assert testing.bet("gru", seen=LOW, min_bet=5, max_bet=22) == 22
    assert testing.bet("gru", seen=LOW, min_bet=5, bankroll=17) == 17
    assert testing.play("gru", "6 5", "6", bankroll=0) == "hit"


def test_what_it_was_asked_before_changes_nothing(policy):
    random, player = Random(1), Player(policy)
    shoes = [random.sample(list(DECK) * 6, 312) for _ in range(2)]
    for _ in range(40):
        seen = random.choice(shoes)[: random.randint(0, 312)]
        assert player.edge(seen, CLASSIC) == Player(policy).edge(seen, CLASSIC)


@pytest.mark.parametrize("options", [{"spread": 0}, {"spread": 1.5}, {"spread": True}, {"x": 1}])
def test_bad_bot_options_are_refused(options):
    with pytest.raises(CharlieError, match="spread"):
        shipped_gru(**options)


@pytest.mark.parametrize(
    "arrays",
    [{"bias": np.zeros(3, "f")}, {"bias": np.zeros(48, int)}, {"depth_power": np.array(99, "f")}],
)
def test_a_damaged_model_is_refused(arrays):
    model = load_model(SHIPPED)
    with pytest.raises(BadModel, match="damaged"):
        GruBot(replace(model, arrays=model.arrays | arrays))


def test_it_plays_without_jax():
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['jax', 'equinox', 'optax', 'sklearn']));"
        "from charlie import testing;"
        f"print(testing.play('gru', '8 8', '6'), testing.bet('gru', seen={LOW!r}, min_bet=1))"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.stdout == "split 12\n", ran.stderr
