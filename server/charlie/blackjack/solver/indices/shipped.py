"""The indices of the bundled counts. Running this with `python -m` rewrites the shipped file."""

import json
from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

import numpy as np

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.solver.indices.derive import best_indices
from charlie.blackjack.solver.indices.gain_model import GainModel, fit_gain_model
from charlie.blackjack.strategy.playbook import Playbook
from charlie.blackjack.strategy.ramps import Bets
from charlie.blackjack.strategy.systems import DERIVED_INDICES, SYSTEMS, derived_key
from charlie.headless.executors import Executor, open_executor

SEED = 1
TOP = 20
# Hi-Lo plays its published indices.
DERIVED_SYSTEMS = tuple(name for name in SYSTEMS if name != "hi-lo")
# The decks that are solved, and those whose running counts are judged by the same model.
_SERVED_DECKS = {1: (1,), 2: (2, 3), 6: (4, 5, 6, 7, 8)}
_BETS = Bets(spread=8)


def shipped_model(rules: Rules, executor: Executor) -> GainModel:
    """The model that `count indices` fits with the shipped seed."""
    random = np.random.default_rng([SEED, 0])
    return fit_gain_model(rules, solved_game(rules).chart, random, executor)


def shipped_entry(name: str, rules: Rules, model: GainModel) -> dict[str, Any]:
    """A system's entry in the shipped file."""
    system, game = SYSTEMS[name](rules), solved_game(rules)
    playbook = Playbook(game.chart, ramp=_BETS.chips(system, rules, game.edge, 1, 100))
    found = best_indices(model, system.count, rules, SEED, lambda n: playbook.bet_at(n, 1), TOP)
    return {"insure_at": found.insure_at, "plays": [list(astuple(play)) for play in found.gains]}


def _entries(executor: Executor) -> Iterator[tuple[str, dict[str, Any]]]:
    for solved, served in _SERVED_DECKS.items():
        for h17 in (False, True):
            model = shipped_model(Rules(decks=solved, hit_soft_17=h17), executor)
            for decks in served:
                rules = Rules(decks=decks, hit_soft_17=h17)
                for name in DERIVED_SYSTEMS:
                    count = SYSTEMS[name](rules).count
                    if decks == solved or not count.true_count:
                        yield derived_key(name, count, rules), shipped_entry(name, rules, model)


if __name__ == "__main__":
    with open_executor(gil_free=True) as pool:
        entries = {"seed": SEED} | dict(sorted(_entries(pool)))
    lines = [f' "{key}":{json.dumps(each, separators=(",", ":"))}' for key, each in entries.items()]
    DERIVED_INDICES.write_text("{\n" + ",\n".join(lines) + "\n}\n")
