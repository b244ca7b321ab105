"""Dealing from a list of cards, for replays and rigged rounds."""

from collections.abc import Iterable, Sequence
from functools import partial

from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.round import FIRST_ROUND, Numbering, Round, SideBetJudge
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.stakes import Stake


class ListedCards:
    """Deals the given cards, in order and once only. A round that needs more is void."""

    composition = None

    def __init__(
        self,
        rules: Rules,
        cards: Iterable[Card],
        judge: SideBetJudge | None = None,
        numbering: Numbering = FIRST_ROUND,
    ) -> None:
        self.draw = partial(next, iter(cards), None)
        self.seen: list[Card] = []
        self._rules = rules
        self._judge = judge
        self._numbering = numbering

    def shuffle_if_due(self) -> None:
        """The cards are never shuffled."""

    def new_round(self, stakes: Sequence[Stake]) -> Round:
        return Round(self._rules, stakes, self, self._numbering, self._judge)

    def discard(self, round_: Round) -> None:
        self._numbering = round_.next_numbering

    def reshuffle_discards(self) -> int:
        return 0
