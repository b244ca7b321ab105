"""A side bet as a table, if the first cards and the dealer's blackjack are all that decide it."""

from dataclasses import dataclass
from itertools import product
from typing import Any, NoReturn, cast

import numpy as np
from numpy.typing import NDArray

from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.side_bets import FinishedRound
from charlie.blackjack.plugins.base import SideBet
from charlie.blackjack.plugins.calls import judge_side_bet
from charlie.core.money import CENTS, winnings_cents

LOSES = 0


@dataclass(frozen=True, slots=True)
class FirstCardsTable:
    """`lines` is by first card, second card, upcard, and whether the dealer has a blackjack.

    Cards are places in `DECK`. An entry is `LOSES`, or one more than a place in `paytable`.
    """

    paytable: dict[str, str]
    lines: NDArray[np.uint16]

    def nets_cents(self, chips: int) -> list[int]:
        """What a stake wins on each value of `lines`."""
        stake = chips * CENTS
        return [-stake, *(winnings_cents(stake, odds) for odds in self.paytable.values())]


class _LooksFurther(BaseException):
    """Not an `Exception`, so that a side bet's own `except` lets it through."""


class _FirstCards:
    """Stands in for a finished round and for its dealer's hand, and notices what is read."""

    def __init__(
        self, rules: Rules, first_cards: tuple[Card, ...], upcard: Card, natural: bool
    ) -> None:
        self.rules, self.first_cards = rules, first_cards
        self.read_upcard = self.read_natural = False
        self._upcard, self._natural = upcard, natural

    @property
    def upcard(self) -> Card:
        self.read_upcard = True
        return self._upcard

    @property
    def dealer(self) -> "_DealersHand":
        return _DealersHand(self)

    def __getattr__(self, name: str) -> NoReturn:
        raise _LooksFurther


@dataclass
class _DealersHand:
    round_: _FirstCards

    @property
    def is_blackjack(self) -> bool:
        self.round_.read_natural = True
        return self.round_._natural

    def __getattr__(self, name: str) -> NoReturn:
        raise _LooksFurther

    def _look_further(self, *_: object) -> NoReturn:
        raise _LooksFurther

    __len__ = __str__ = _look_further


def first_cards_table(side_bet: SideBet, rules: Rules) -> FirstCardsTable | None:
    """Ask a side bet about every deal. Gives `None` if it looks at later cards, or keeps state."""
    paytable, state = dict(side_bet.view.paytable), repr(getattr(side_bet, "__dict__", None))
    numbers: dict[Any, int] = {None: LOSES} | {line: n for n, line in enumerate(paytable, 1)}
    lines = np.zeros((52, 52, 52, 2), np.uint16)

    def ask(cards: tuple[Card, ...], upcard: Card, natural: bool) -> tuple[int, _FirstCards]:
        shown = _FirstCards(rules, cards, upcard, natural)
        return numbers[judge_side_bet(side_bet, cast(FinishedRound, shown), 1).line], shown

    try:
        for (first, one), (second, other) in product(enumerate(DECK), repeat=2):
            row = []
            for upcard in DECK:
                line, shown = ask((one, other), upcard, False)
                row.append(
                    (line, ask((one, other), upcard, True)[0] if shown.read_natural else line)
                )
                if len(row) == 1 and not (shown.read_upcard or shown.read_natural):
                    break
            lines[first, second] = row
    except _LooksFurther:
        return None
    unchanged = state == repr(getattr(side_bet, "__dict__", None))
    return FirstCardsTable(paytable, lines) if unchanged else None
