"""A bot's many instances: in a supervised worker, or here if it is bundled."""

import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.events import Event
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Bot, overrides
from charlie.blackjack.plugins.bot_worker import BotWorker
from charlie.blackjack.plugins.calls import ask_action, ask_bet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.notes import bot_warnings
from charlie.blackjack.simulator.setup import Setup
from charlie.core.money import Bet, BetLimits
from charlie.headless.entrants import Entrant
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError, describe_fault
from charlie.plugin.specs import Spec
from charlie.plugin.workers.supervisor import MOST_FAULTS, Fault, WorkerLimits

LIMITS = BetLimits()

Question = Turn | Betting
Answer = Action | Bet | Fault | None


class LocalPlayer:
    """Answers like a `BotWorker`, without the process."""

    def __init__(self, spec: Spec, rules: Rules, registry: BlackjackRegistry) -> None:
        self.faults: list[Fault] = []
        self._spec, self._rules, self._registry = spec, rules, registry
        self._bots: dict[int, tuple[Bot, Random]] = {}
        bot = registry.create_bot(spec)
        self.observes = overrides(bot, "observe")
        self.chooses_bets = overrides(bot, "bet")

    @property
    def retired(self) -> bool:
        return len(self.faults) >= MOST_FAULTS

    def open(self, key: int, seed: str) -> None:
        bot = self._registry.create_bot(self._spec)
        try:
            bot.prepare(self._rules)
        except PLUGIN_FAULTS as error:
            raise PluginError(f"it could not prepare: {describe_fault(error)}") from error
        self._bots[key] = bot, Random(seed)

    def tell(self, key: int, events: Iterable[Event]) -> None:
        for event in events:
            self._bots[key][0].observe(event)

    def ask(self, questions: Sequence[tuple[int, Question]]) -> list[Answer]:
        return [self._answer(key, question) for key, question in questions]

    def _answer(self, key: int, question: Question) -> Answer:
        bot, question.random = self._bots[key]
        try:
            if isinstance(question, Turn):
                return ask_action(bot, question)
            return ask_bet(bot, question, LIMITS)
        except PLUGIN_FAULTS as error:
            step = "play" if isinstance(question, Turn) else "bet", key
            self.faults.append(Fault(describe_fault(error), traceback.format_exc(), step))
            return self.faults[-1]


Player = LocalPlayer | BotWorker


def warnings_about(entrant: Entrant, rules: Rules, registry: BlackjackRegistry) -> list[str]:
    """Where a bundled bot or a count file will not bet or count as its author expects."""
    label, spec = entrant.label, entrant.spec
    if entrant.problem or not registry.is_bundled(Kind.BOT, spec):
        return []
    try:
        bot = registry.create_bot(spec)
        bot.prepare(rules)
        setup = Setup(rules, [bot], min_bet=LIMITS.min_bet, max_bet=LIMITS.max_bet)
        return bot_warnings(label, bot, setup)
    except PLUGIN_FAULTS:
        return []  # The bot will fail in the arena too, which reports the fault.


@contextmanager
def seated(
    spec: Spec,
    rules: Rules,
    registry: BlackjackRegistry,
    limits: WorkerLimits,
    on_output: Callable[[str], None],
) -> Iterator[Player]:
    """Raises `PluginError` if the bot cannot be loaded."""
    if registry.is_bundled(Kind.BOT, spec):
        yield LocalPlayer(spec, rules, registry)
        return
    with BotWorker(spec, rules, limits, on_output=on_output) as worker:
        worker.start()
        yield worker
