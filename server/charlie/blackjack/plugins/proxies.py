"""Plugins that stand in for those in workers, at a table that asks one thing at a time."""

from random import Random

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.events import Event
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.side_bets import FinishedRound, SideBetView
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins import packing
from charlie.blackjack.plugins.base import Advice, Advisor, Bot, Shoe, SideBet
from charlie.blackjack.plugins.worker_host import BlackjackHost
from charlie.core.money import Bet
from charlie.plugin.workers.isolated import Isolated
from charlie.plugin.workers.supervisor import Worker


class _InWorker(Isolated):
    host = BlackjackHost

    def prepare(self, rules: Rules) -> None:
        self._call()


class IsolatedBot(_InWorker, Bot):
    """A bot in a worker."""

    def observe(self, event: Event) -> None:
        self.worker.tell(0, [event])

    def bet(self, betting: Betting) -> int | Bet:
        bet = self._call("bet", packing.pack_betting(betting))
        return Bet(*bet) if bet else 0

    def play(self, turn: Turn) -> Action:
        return packing.ACTIONS[self._call("play", packing.pack_turn(turn))]

    def insure(self, turn: Turn) -> bool:
        return self.play(turn) is Action.INSURE


class IsolatedAdvisor(_InWorker, Advisor):
    """An advisor in a worker, or a bot in the role of one."""

    def observe(self, event: Event) -> None:
        self.worker.tell(0, [event])
        if event.type == "round_ended" and not self.worker.retired:
            self._call()  # Nobody may ask for advice for hours, and the queue must not grow.

    def advise(self, turn: Turn) -> Advice | None:
        advice = None if self.worker.retired else self._call("advise", packing.pack_turn(turn))
        return Advice(*advice) if advice else None


class IsolatedSideBet(_InWorker, SideBet):
    """A side bet in a worker. The table has promised it, so it is never given up."""

    retires = False

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker)
        self.view = SideBetView(*worker.facts["view"])

    def winning_line(self, round: FinishedRound) -> str | None:
        line: str | None = self._call("judge", round)
        return line


class IsolatedShoe(_InWorker, Shoe):
    """A shoe in a worker, which shuffles with the operating system's randomness."""

    retires = False

    def declare_cards(self, rules: Rules) -> tuple[Card, ...]:
        return packing.cards_in(self._call("declare_cards", None))

    def shuffle(self, cards: list[Card], rules: Rules, random: Random) -> None:
        self._call("shuffle", " ".join(cards))

    def order(self) -> list[Card] | None:
        order = self._call("order", None)
        return None if order is None else list(packing.cards_in(order))

    def draw(self) -> Card | None:
        card = self._call("draw", None)
        return None if card is None else Card(card)

    def wants_shuffle(self) -> bool:
        return bool(self._call("wants_shuffle", None))
