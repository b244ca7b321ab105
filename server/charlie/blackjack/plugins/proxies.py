"""Plugins that stand in for those in workers, at a table that asks one thing at a time."""

import secrets
from random import Random
from typing import Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.events import Event
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.side_bets import FinishedRound, SideBetView
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Advice, Advisor, Bot, Shoe, SideBet
from charlie.blackjack.plugins.kinds import Kind
from charlie.core.money import Bet
from charlie.plugin.errors import PluginError
from charlie.plugin.workers import wire
from charlie.plugin.workers.supervisor import RETIRED, Fault, Worker


class Isolated:
    """Its methods block, and raise `PluginError` with the traceback on any fault."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        worker.start()
        worker.open(0, secrets.token_hex(16))

    def prepare(self, rules: Rules) -> None:
        self._call()

    def _call(self, *step: Any) -> Any:
        earlier = {id(fault) for fault in self.worker.faults}
        answers = self.worker.call([(step[0], 0, step[1])] if step else [])
        faults = [fault for fault in self.worker.faults if id(fault) not in earlier]
        if faults or (answers and isinstance(answers[0], Fault)):
            told = [f"{f.reason}\n{f.traceback}".rstrip() for f in faults]
            raise PluginError("\n".join([*told, *[RETIRED.reason] * self.worker.retired]))
        return answers[0] if answers else None


class IsolatedBot(Isolated, Bot):
    """A bot in a worker."""

    def observe(self, event: Event) -> None:
        self.worker.tell(0, [event])

    def bet(self, betting: Betting) -> int | Bet:
        bet = self._call("bet", wire.pack_betting(betting))
        return Bet(*bet) if bet else 0

    def play(self, turn: Turn) -> Action:
        return wire.ACTIONS[self._call("play", wire.pack_turn(turn))]

    def insure(self, turn: Turn) -> bool:
        return self.play(turn) is Action.INSURE


class IsolatedAdvisor(Isolated, Advisor):
    """An advisor in a worker, or a bot in the role of one."""

    def observe(self, event: Event) -> None:
        self.worker.tell(0, [event])
        if event.type == "round_ended" and not self.worker.retired:
            self._call()  # Nobody may ask for advice for hours, and the queue must not grow.

    def advise(self, turn: Turn) -> Advice | None:
        advice = None if self.worker.retired else self._call("advise", wire.pack_turn(turn))
        return Advice(*advice) if advice else None


class IsolatedSideBet(Isolated, SideBet):
    """A side bet in a worker."""

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker)
        self.view = SideBetView(*worker.facts["view"])

    def winning_line(self, round: FinishedRound) -> str | None:
        line: str | None = self._call("judge", round)
        return line


class IsolatedShoe(Isolated, Shoe):
    """A shoe in a worker, which shuffles with the operating system's randomness."""

    def declare_cards(self, rules: Rules) -> tuple[Card, ...]:
        return wire.cards_in(self._call("declare_cards", None))

    def shuffle(self, cards: list[Card], rules: Rules, random: Random) -> None:
        self._call("shuffle", "".join(cards))

    def order(self) -> list[Card] | None:
        order = self._call("order", None)
        return None if order is None else list(wire.cards_in(order))

    def draw(self) -> Card | None:
        card = self._call("draw", None)
        return None if card is None else Card(card)

    def wants_shuffle(self) -> bool:
        return bool(self._call("wants_shuffle", None))


PROXIES: dict[Kind, type[Isolated]] = {
    Kind.BOT: IsolatedBot,
    Kind.ADVISOR: IsolatedAdvisor,
    Kind.SIDE_BET: IsolatedSideBet,
    Kind.SHOE: IsolatedShoe,
}
