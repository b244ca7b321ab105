"""Many instances of one blackjack bot in a worker, asked in batches."""

from collections.abc import Callable, Sequence

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins import packing
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.worker_host import BlackjackHost
from charlie.core.money import Bet
from charlie.plugin.specs import Spec
from charlie.plugin.workers.supervisor import Fault, Worker, WorkerLimits
from charlie.plugin.workers.wire import Step


class BotWorker(Worker):
    """A worker whose plugin is a blackjack bot."""

    def __init__(
        self,
        spec: Spec | str,
        rules: Rules,
        limits: WorkerLimits | None = None,
        on_output: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(BlackjackHost, Kind.BOT, spec, rules, limits, on_output)

    @property
    def chooses_bets(self) -> bool:
        return bool(self.facts.get("chooses_bets"))

    def ask(
        self, questions: Sequence[tuple[int, Turn | Betting]]
    ) -> list[Action | Bet | Fault | None]:
        """A bot's checked answers, in one round trip."""
        steps: list[Step] = [
            ("play", key, packing.pack_turn(question))
            if isinstance(question, Turn)
            else ("bet", key, packing.pack_betting(question))
            for key, question in questions
        ]
        return [
            packing.ACTIONS[v] if isinstance(v, str) else Bet(*v) if isinstance(v, tuple) else v
            for v in self.call(steps)
        ]
