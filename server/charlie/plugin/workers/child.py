"""The worker process: it holds instances of one plugin, and runs the steps that it is sent."""

import marshal
import mmap
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.events import Event
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.side_bets import FinishedRound
from charlie.blackjack.plugins.base import overrides
from charlie.blackjack.plugins.calls import (
    BotAsAdvisor,
    ask_action,
    ask_advice,
    ask_bet,
    judge_side_bet,
)
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.pack import cards_of, order_of
from charlie.core.errors import CharlieError, brief
from charlie.core.money import BetLimits
from charlie.plugin.errors import PluginError, describe_fault
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec
from charlie.plugin.stack_dumps import dump_stack_to
from charlie.plugin.tracebacks import authors_traceback
from charlie.plugin.workers import wire


class Host:
    """Each public method is a step. It takes an instance's key and one argument."""

    def __init__(self) -> None:
        self._plugins: dict[int, Any] = {}
        self._randoms: dict[int, Random] = {}

    def load(self, _: int, request: tuple[Kind, Spec, Rules]) -> dict[str, Any]:
        self._kind, self._spec, self._rules = request
        self._registry = Registry() if self._spec.is_python_file else Registry.discover()
        self._spare = self._make()
        bot = _bot_of(self._spare)
        facts: dict[str, Any] = {
            "observes": overrides(bot, "observe"),
            "chooses_bets": overrides(bot, "bet"),
        }
        if self._kind is Kind.SIDE_BET:
            view = self._spare.view
            facts["view"] = (view.label, dict(view.paytable), view.description, view.module)
        return facts

    def open(self, key: int, seed: str) -> None:
        self._randoms[key] = Random(seed)
        self._plugins.pop(key, None)
        plugin, self._spare = self._spare or self._make(), None
        self._plugins[key] = plugin
        if self._kind in (Kind.BOT, Kind.ADVISOR):
            plugin.prepare(self._rules)

    def tell(self, key: int, events: list[Event]) -> None:
        observe = _bot_of(self._plugins[key]).observe
        for event in events:
            observe(event)

    def play(self, key: int, packed: tuple[Any, ...]) -> str:
        turn = wire.unpack_turn(packed, self._rules, self._randoms[key])
        return ask_action(self._plugins[key], turn).value

    def bet(self, key: int, packed: tuple[Any, ...]) -> tuple[int, dict[str, int]] | None:
        betting = wire.unpack_betting(packed, self._rules, self._randoms[key])
        limits = BetLimits(betting.min_bet, betting.max_bet, betting.side_bets)
        bet = ask_bet(self._plugins[key], betting, limits)
        return (bet.chips, {str(name): n for name, n in bet.side_bets.items()}) if bet else None

    def advise(self, key: int, packed: tuple[Any, ...]) -> tuple[Any, ...] | None:
        turn = wire.unpack_turn(packed, self._rules, self._randoms[key])
        advice = ask_advice(self._plugins[key], turn)
        if advice is None:
            return None
        evs = {action.value: ev for action, ev in (advice.evs or {}).items()}
        return advice.action.value, evs, advice.reason

    def judge(self, key: int, round_: FinishedRound) -> str | None:
        line = judge_side_bet(self._plugins[key], round_, 1).line
        return None if line is None else str(line)

    def declare_cards(self, key: int, _: None) -> str:
        return "".join(cards_of(self._plugins[key], self._rules))

    def shuffle(self, key: int, cards: str) -> None:
        self._plugins[key].shuffle(list(wire.cards_in(cards)), self._rules, SystemRandom())

    def order(self, key: int, _: None) -> str | None:
        order = order_of(self._plugins[key])
        return None if order is None else "".join(order)

    def draw(self, key: int, _: None) -> str | None:
        card = self._plugins[key].draw()
        if card is not None and not isinstance(card, Card):
            raise PluginError(f"the shoe drew {brief(card)}, which is not a charlie.Card")
        return None if card is None else str(card)

    def wants_shuffle(self, key: int, _: None) -> bool:
        return bool(self._plugins[key].wants_shuffle())

    def _make(self) -> Any:
        if self._kind is Kind.ADVISOR:
            return self._registry.create_advisor(self._spec)
        return self._registry.create(self._kind, self._spec)


def _bot_of(plugin: Any) -> Any:
    return plugin.bot if isinstance(plugin, BotAsAdvisor) else plugin


def _fault(error: BaseException) -> tuple[str, str, bool]:
    """The reason, the traceback through the author's code, and whether to start afresh."""
    cause = error.__cause__ if isinstance(error, CharlieError) and error.__cause__ else error
    told = authors_traceback(cause)
    if isinstance(cause, MemoryError):
        return "it went over its memory limit", told, True
    return describe_fault(error)[:1000], told[-8000:], False


def _set_limits(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


def main(progress_file: str, megabytes: str) -> None:
    _set_limits(int(megabytes))
    # The plugin's `print` and `input` must not touch the pipes.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    file = Path(progress_file).open("r+b", buffering=0)  # noqa: SIM115
    progress = mmap.mmap(file.fileno(), 0)
    file.seek(wire.PROGRESS.size)
    dump_stack_to(file)
    host = Host()
    with suppress(EOFError, BrokenPipeError):
        while True:
            values: list[object] = []
            faults: dict[int, tuple[str, str, bool]] = {}
            for index, (name, key, argument) in enumerate(pickle.loads(wire.receive(requests))):
                wire.PROGRESS.pack_into(progress, 0, index)
                try:
                    values.append(getattr(host, name)(key, argument))
                except BaseException as error:
                    values.append(None)
                    faults[index] = _fault(error)
            wire.send(replies, marshal.dumps((values, faults)))


if __name__ == "__main__":
    main(*sys.argv[1:])
