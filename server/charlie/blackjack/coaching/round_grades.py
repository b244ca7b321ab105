"""The exact cost of a stored round's decisions, given every card that the shoe had shown."""

from collections.abc import Mapping
from typing import Any

from charlie.blackjack.coaching.mistakes import cost_of
from charlie.blackjack.coaching.prices import exact_prices
from charlie.blackjack.coaching.shoe_notes import as_counted
from charlie.blackjack.simulator.replay import retell_record
from charlie.blackjack.solver.cache import solved_game
from charlie.core.contract import Grade
from charlie.core.money import CENTS


def grade_round(record: Mapping[str, Any]) -> Grade:
    """A decision that came too late in a shoe to be solved costs nothing."""
    retold, cost = retell_record(record), 0.0
    for decision in retold.decisions:
        turn = as_counted(decision.turn, record["note"])
        if turn and (evs := exact_prices(turn)):
            cost += cost_of(decision.played, max(evs, key=evs.__getitem__), evs) * turn.bet
    expected = solved_game(retold.round.rules).edge * sum(record["bets"])
    return Grade(cost * CENTS, expected * CENTS)
