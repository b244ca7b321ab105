"""The bot that plays a playbook, and so does at any table what the kernel does with it."""

from abc import abstractmethod

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.composition import size_of
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Bot
from charlie.blackjack.strategy.playbook import Playbook, mistake
from charlie.core.money import CENTS, Bet


class PlaybookBot(Bot):
    """A bot that plays by tables. Write `playbook`; betting, insurance and play follow from it."""

    _table: tuple[Rules, int, int] | None = None
    _playbook: Playbook
    _points: tuple[dict[Card, int], dict[Card, int]]  # By card: for plays, and for bets.
    _counted: tuple[tuple[Card, ...], int, int]
    _in_shoe: bool | None = None

    @abstractmethod
    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        """The strategy for a table."""

    def bet(self, betting: Betting) -> int | Bet:
        playbook = self._for_table(betting.rules, betting.min_bet, betting.max_bet)
        count = self._count(betting)
        self._in_shoe = playbook.is_in_shoe(count, self._in_shoe if betting.seen else None)
        boxes = min(playbook.boxes_at(count), betting.boxes)
        affordable = betting.bankroll_cents // CENTS // boxes
        chips = min(playbook.bet_at(count, betting.min_bet), affordable)
        if chips < betting.min_bet or not self._in_shoe:
            return 0
        return chips if boxes == 1 else Bet(chips, boxes=boxes)

    def insure(self, turn: Turn) -> bool:
        playbook = self._for_turn(turn)
        return playbook.insures_at(self._count(turn))

    def play(self, turn: Turn) -> Action:
        playbook = self._for_turn(turn)
        chart = playbook.chart
        if playbook.charts_from:
            chart = playbook.chart_at(self._count(turn))
        action = chart.action(turn.hand, turn.upcard, turn.actions)
        if playbook.error_rate and self._chance(turn) < playbook.error_rate:
            return mistake(action, turn.hand, turn.actions)
        return action

    def _chance(self, turn: Turn) -> float:
        return turn.random.random()

    def _count(self, situation: Betting | Turn) -> int:
        # Comparing with the cards last counted is far quicker than counting them again.
        count, seen = self._playbook.count, situation.seen
        counted, for_plays, for_bets = self._counted
        decks, composition = situation.rules.decks, situation.composition
        if not counted or seen[: len(counted)] != counted:
            counted, for_plays = (), count.first_points(decks, composition)
            for_bets = count.first_points(decks, composition, betting=True)
        for card in seen[len(counted) :]:
            for_plays += self._points[0][card]
            for_bets += self._points[1][card]
        self._counted = (tuple(seen), for_plays, for_bets)
        points = for_bets if isinstance(situation, Betting) else for_plays
        return count.value_of_points(points, size_of(decks, composition) - len(seen))

    def _for_turn(self, turn: Turn) -> Playbook:
        # As an advisor it is never asked to bet, and so does not learn the table's limits.
        limits = self._table[1:] if self._table else (1, 1_000_000)
        return self._for_table(turn.rules, *limits)

    def _for_table(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        if self._table != (rules, min_bet, max_bet):
            self._playbook = self.playbook(rules, min_bet, max_bet)
            count = self._playbook.count
            self._points, self._counted = (count.points(), count.points(betting=True)), ((), 0, 0)
            self._table = (rules, min_bet, max_bet)
        return self._playbook
