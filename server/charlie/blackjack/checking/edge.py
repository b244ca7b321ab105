"""A side bet's house edge."""

from fractions import Fraction
from itertools import product
from typing import Any, NoReturn, cast

from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.side_bets import FinishedRound
from charlie.blackjack.plugins.base import SideBet
from charlie.blackjack.plugins.calls import judge_side_bet
from charlie.blackjack.simulator.run import simulate
from charlie.core.money import CENTS

SIMULATED_ROUNDS = 100_000
_CHIPS = 10**6  # So large that rounding to the cent does not show.


class _LooksFurther(BaseException):
    """Not an `Exception`, so that a side bet's own `except` lets it through."""


class _FirstCards:
    """Stands in for a finished round, and notices what is read."""

    def __init__(self, rules: Rules, first_cards: tuple[Card, Card], upcard: Card) -> None:
        self.rules = rules
        self.first_cards = first_cards
        self.upcard_was_read = False
        self._upcard = upcard

    @property
    def upcard(self) -> Card:
        self.upcard_was_read = True
        return self._upcard

    def __getattr__(self, name: str) -> NoReturn:
        raise _LooksFurther


def house_edge(side_bet: SideBet, rules: Rules, seed: int) -> dict[str, Any]:
    """The mean loss as a fraction of the stake: exact off the top of the shoe, or simulated."""
    try:
        return {"edge": _exact_edge(side_bet, rules), "se": 0.0, "exact": True, "rounds": None}
    except _LooksFurther:
        run = simulate("basic", SIMULATED_ROUNDS, rules=rules, side_bets={side_bet: 1}, seed=seed)
        (result,) = run.seats[0].side_bets.values()
        assert result.ev is not None
        return {"edge": -result.ev, "se": result.se, "exact": False, "rounds": SIMULATED_ROUNDS}


def _exact_edge(side_bet: SideBet, rules: Rules) -> float:
    decks, cards = rules.decks, len(DECK) * rules.decks
    net = 0
    for first, second in product(DECK, repeat=2):
        pair_ways = decks * (decks - (first is second))
        for upcard in DECK:
            ways = decks - (upcard is first) - (upcard is second)
            if ways <= 0 or not pair_ways:
                continue
            shown = _FirstCards(rules, (first, second), upcard)
            cents = judge_side_bet(side_bet, cast(FinishedRound, shown), _CHIPS).net_cents
            if not shown.upcard_was_read:
                net += pair_ways * (cards - 2) * cents
                break
            net += pair_ways * ways * cents
    return float(Fraction(-net, cards * (cards - 1) * (cards - 2) * _CHIPS * CENTS))
