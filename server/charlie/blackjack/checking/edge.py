"""A side bet's house edge."""

from typing import Any

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.base import SideBet
from charlie.blackjack.plugins.first_cards import first_cards_table
from charlie.blackjack.simulator.run import simulate
from charlie.blackjack.solver.side_bets import edge_off_the_top

SIMULATED_ROUNDS = 100_000


def house_edge(side_bet: SideBet, rules: Rules, seed: int) -> dict[str, Any]:
    """The mean loss as a fraction of the stake: exact off the top of the shoe, or simulated."""
    if table := first_cards_table(side_bet, rules):
        edge = -edge_off_the_top(table, rules.decks)
        return {"edge": edge, "se": 0.0, "exact": True, "rounds": None}
    run = simulate("basic", SIMULATED_ROUNDS, rules=rules, side_bets={side_bet: 1}, seed=seed)
    (result,) = run.seats[0].side_bets.values()
    assert result.ev is not None
    return {"edge": -result.ev, "se": result.se, "exact": False, "rounds": SIMULATED_ROUNDS}
