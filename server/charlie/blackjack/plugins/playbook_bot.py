"""The bot that plays a playbook, and so does at any table what the kernel does with it."""

from abc import abstractmethod

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.composition import size_of
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Bot
from charlie.blackjack.strategy.playbook import Playbook
from charlie.core.money import CENTS


class PlaybookBot(Bot):
    """A bot that plays by tables. Write `playbook`; betting, insurance and play follow from it."""

    _table: tuple[Rules, int, int] | None = None
    _playbook: Playbook
    _counted: tuple[tuple[Card, ...], float]

    @abstractmethod
    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        """The strategy for a table."""

    def bet(self, betting: Betting) -> int:
        playbook = self._for_table(betting.rules, betting.min_bet, betting.max_bet)
        count = self._count(betting)
        chips = min(playbook.bet_at(count, betting.min_bet), betting.bankroll_cents // CENTS)
        return chips if chips >= betting.min_bet else 0

    def insure(self, turn: Turn) -> bool:
        playbook = self._for_turn(turn)
        return playbook.insures_at(self._count(turn))

    def play(self, turn: Turn) -> Action:
        playbook = self._for_turn(turn)
        chart = playbook.chart
        if playbook.charts_from:
            chart = playbook.chart_at(self._count(turn))
        return chart.action(turn.hand, turn.upcard, turn.actions)

    def _count(self, situation: Betting | Turn) -> int:
        # Comparing with the cards last counted is far quicker than counting them again.
        count, seen = self._playbook.count, situation.seen
        counted, running = self._counted
        decks, composition = situation.rules.decks, situation.composition
        if not counted or seen[: len(counted)] != counted:
            counted, running = (), count.start(decks, composition)
        for card in seen[len(counted) :]:
            running += count.tags[card.value - 1]
        self._counted = (tuple(seen), running)
        return count.value(running, size_of(decks, composition) - len(seen))

    def _for_turn(self, turn: Turn) -> Playbook:
        # As an advisor it is never asked to bet, and so does not learn the table's limits.
        limits = self._table[1:] if self._table else (1, 1_000_000)
        return self._for_table(turn.rules, *limits)

    def _for_table(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        if self._table != (rules, min_bet, max_bet):
            self._playbook = self.playbook(rules, min_bet, max_bet)
            self._counted = ((), self._playbook.count.initial)
            self._table = (rules, min_bet, max_bet)
        return self._playbook
