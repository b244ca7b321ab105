"""Chips, cents, odds and bets. No float holds money."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from charlie.core.errors import BadBet, InsufficientFunds, brief, unknown

CENTS = 100
MAX_CHIPS = 10**9


@lru_cache(maxsize=256)
def parse_odds(odds: str) -> tuple[int, int]:
    """Read odds written "a:b".

    >>> parse_odds("3:2")
    (3, 2)
    """
    match = re.fullmatch(r"\s*([0-9]{1,6})\s*:\s*([0-9]{1,6})\s*", odds)
    if not match or 0 in (won := int(match[1]), staked := int(match[2])):
        raise ValueError(f"odds are written like '3:2', not {brief(odds)}")
    return won, staked


def winnings_cents(stake_cents: int, odds: str) -> int:
    """What a winning stake earns; odd cents round down.

    >>> winnings_cents(500, "7:3")
    1166
    """
    won, staked = parse_odds(odds)
    return stake_cents * won // staked


def format_chips(cents: int, *, signed: bool = False) -> str:
    """Write cents as chips.

    >>> format_chips(123450), format_chips(-500), format_chips(700, signed=True)
    ('1,234.50', '-5', '+7')
    """
    chips, odd = divmod(abs(cents), CENTS)
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}{chips:,}.{odd:02}" if odd else f"{sign}{chips:,}"


@dataclass(frozen=True, slots=True)
class Bet:
    """A bet in whole chips, with side bets by name. Each of its `boxes` gets the same."""

    chips: int
    side_bets: Mapping[str, int] = field(default_factory=dict)
    boxes: int = 1


@dataclass(frozen=True, slots=True)
class BetLimits:
    """What a table accepts. A side bet may be anything from one chip to `max_bet`."""

    min_bet: int = 5
    max_bet: int = 500
    side_bets: Collection[str] = ()

    def check(self, chips: int, side_bets: Mapping[str, int], bankroll_cents: int) -> None:
        """Raise `BadBet` unless the bet is within the limits and the bankroll."""
        _check_funds(self._total(chips, side_bets), bankroll_cents)

    def check_boxes(self, bets: Iterable[Bet], bankroll_cents: int) -> None:
        """The same for the bets on several boxes, which share the bankroll."""
        _check_funds(sum(self._total(bet.chips, bet.side_bets) for bet in bets), bankroll_cents)

    def _total(self, chips: int, side_bets: Mapping[str, int]) -> int:
        if type(chips) is not int:
            raise BadBet(f"a bet is a whole number of chips, not {brief(chips)}")
        if not self.min_bet <= chips <= self.max_bet:
            raise BadBet(
                f"bets here run from {self.min_bet} to {self.max_bet} chips, not {brief(chips)}"
            )
        total = chips
        for name, side_chips in side_bets.items():
            if name not in self.side_bets:
                raise BadBet(unknown("side bet", name, self.side_bets))
            if type(side_chips) is not int or not 1 <= side_chips <= self.max_bet:
                raise BadBet(
                    f"the side bet {name} takes 1 to {self.max_bet} whole chips, "
                    f"not {brief(side_chips)}"
                )
            total += side_chips
        return total


def _check_funds(chips: int, bankroll_cents: int) -> None:
    if chips * CENTS > bankroll_cents:
        raise InsufficientFunds(
            f"that bet needs {chips:,} chips, but there are {format_chips(bankroll_cents)}"
        )
