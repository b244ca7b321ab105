"""A default recurrent player: how well it knows its edge, and what it wins beside Hi-Lo.

Given a folder, it leaves the model and the plots there.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import numpy as np

import charlie
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.learning.gru.evaluation import winnings
from charlie.blackjack.learning.gru.player import Player, policy_in
from charlie.blackjack.learning.model_files import load_model
from tests.benchmarks.harness import Figure, report

RULES, SPREAD, SEED = charlie.Rules(), 12, 1
STATES, ROUNDS = 200, 20_000_000


def edges(player):
    """The predicted and the exact edge, at random depths of new shoes."""
    random = Random(0)
    for _ in range(STATES):
        cards = random.sample(list(DECK) * RULES.decks, 52 * RULES.decks)
        depth = random.randrange(RULES.cut_card)
        left = np.bincount([card.value - 1 for card in cards[depth:]], minlength=10)
        yield player.edge(cards[:depth], RULES), charlie.solve_edge(RULES, left.tolist())


def figures(folder):
    out = Path(folder) / "gru-classic.safetensors"
    command = [Path(sys.executable).with_name("charlie"), "train", "gru", "--json", "--out", out]
    ran = subprocess.run([*command, "--seed", str(SEED)], check=True, stdout=subprocess.PIPE)
    run, policy = json.loads(ran.stdout), policy_in(load_model(out))
    yield Figure("training", run["seconds"], "s", at_most=300)
    yield Figure("rounds of training", run["rounds"] / 1e6, "million")
    yield Figure("from the best chart, off the top", 100 * run["regret"], "points")
    predicted, exact = np.array(list(edges(Player(policy)))).T
    correlation = np.corrcoef(predicted, exact)[0, 1]
    yield Figure("correlation with the exact edge", correlation, "", at_least=0.9)
    yield Figure(
        "  root mean square error", 100 * np.mean((predicted - exact) ** 2) ** 0.5, "points"
    )
    won = winnings(policy, RULES, SPREAD, ROUNDS, SEED + 1)
    yield Figure("won in 100 rounds", 100 * won.ev, "units")
    yield Figure("  low end of the 95% interval", 100 * (won.ev - won.margin), "units", at_least=0)
    yield Figure("  mean bet", won.mean_bet, "units")
    yield Figure("  share of the bets", 100 * won.ev / won.mean_bet, "%")
    peer = charlie.simulate(f"hi-lo:spread={SPREAD}", 5 * ROUNDS, seed=SEED, min_bet=1).seats[0]
    yield Figure("hi-lo, won in 100 rounds", peer.win_per_100, "units")
    yield Figure("  share of the bets", 100 * peer.ev, "%")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(report(list(figures(sys.argv[1] if sys.argv[1:] else scratch))))
