"""A bot in a player's seat, whatever the game: its calls, its faults, its bets and its summary."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

from charlie.core import events as ev
from charlie.core.errors import CharlieError
from charlie.core.money import CENTS, Bet, format_chips
from charlie.plugin.call_thread import CallThread
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError, describe_fault, quit_debugger
from charlie.plugin.recap import Recap
from charlie.plugin.reloading import Reloader
from charlie.plugin.tracebacks import authors_traceback
from charlie.protocol.messages import TableSnapshot
from charlie_client.client import Client
from charlie_client.connection import Connection, Update, YourBet, YourTurn
from charlie_client.errors import BetRefused, Refused, TurnOver, Unreachable
from charlie_client.link import Disconnected

_HUMAN_SECONDS = (0.6, 2.4)

T = TypeVar("T")
Table = TypeVar("Table", bound=Connection[Any, Any, Any])


@dataclass(slots=True)
class Summary:
    """A bot's stay. `rounds` includes those that it sat out; `stopped` says why it left early."""

    table: str = ""
    rounds: int = 0
    rounds_played: int = 0
    bet_cents: int = 0
    net_cents: int = 0
    balance_cents: int = 0
    fresh_stakes: int = 0
    faults: int = 0
    reconnections: int = 0
    stopped: str | None = None


@dataclass(frozen=True, slots=True)
class WatchedBot:
    """A bot, with the reloader that gives its later versions."""

    bot: Any
    reloader: Reloader[Any]


@dataclass
class BotSeat(ABC, Generic[Table]):
    """Answers a table's updates for a bot, which runs on a thread of its own."""

    bot: Any
    client: Client
    table: Table
    summary: Summary
    random: Random
    human: bool
    warn: Callable[[str], object]
    reloader: Reloader[Any] | None = None
    _recap: Recap = field(default_factory=Recap)
    _thread: CallThread = field(default_factory=partial(CallThread, "bot"))
    _in_round: bool = False
    _said_it_waits: bool = False

    @abstractmethod
    def _prepare_bot(self, bot: Any) -> None: ...

    @abstractmethod
    def _bet_question(self, bankroll_cents: int) -> Callable[[], Bet | None]:
        """The call that asks the bot for its bet."""

    @abstractmethod
    def _turn_question(self) -> Callable[[], object]:
        """The call that asks the bot for its play, and checks it."""

    @abstractmethod
    def _net_cents(self) -> int | None:
        """The seat's result in the round that has just ended, or `None` if it sat out."""

    @abstractmethod
    def _missed(self, snapshot: Any) -> list[ev.Event]:
        """Events that bring what the bot has observed up to the snapshot."""

    async def prepare(self) -> None:
        def prepare() -> None:
            try:
                self._prepare_bot(self.bot)
            except PLUGIN_FAULTS as error:
                if not (isinstance(error, CharlieError) or quit_debugger(error)):
                    self.warn(authors_traceback(error).rstrip())
                raise PluginError(f"the bot failed to prepare: {describe_fault(error)}") from error

        await self._thread.call(prepare)

    async def handle(self, update: Update) -> None:
        if mine := self.table.mine:
            self.summary.balance_cents = mine.balance_cents
        # Where stacks last, a round opens without a question about the bet.
        if self.reloader and isinstance(update, YourBet | ev.BettingOpened):
            newer = await self._thread.call(partial(self.reloader.newer, self._catch_up))
            self.bot = self.bot if newer is None else newer
        match update:
            case YourBet():
                await self._bet()
            case YourTurn():
                await self._play()
            case Disconnected():
                self.summary.reconnections += 1
                self.warn("The connection dropped; reconnecting.")
            case TableSnapshot():
                self.summary.table = update.table.id
                self._in_round = bool(mine and mine.bet and update.state.phase != "settled")
                await self._observe(self._missed(update))
            case ev.Event():
                if isinstance(update, ev.Paused):
                    waits = "The bot waits" if self.table.info.tournament else "The table is paused"
                    self.warn(f"{waits}: {update.reason}.")
                self._tally(update)
                await self._observe([update])

    def _catch_up(self, bot: Any) -> None:
        """Prepare a new version of the bot, and tell it what the old one knew of the cards."""
        self._prepare_bot(bot)
        for event in self._recap.events:
            bot.observe(event)

    def _tally(self, event: ev.Event) -> None:
        summary, mine = self.summary, self.table.mine
        if isinstance(event, ev.BetPlaced) and event.seat == self.table.seat:
            # Where stacks last, the house deals a seat in without asking for a bet.
            self._in_round |= event.chips > 0
        elif isinstance(event, ev.RoundEnded) and self._in_round and mine:
            self._in_round = False
            net_cents = self._net_cents()
            summary.rounds += 1
            summary.rounds_played += net_cents is not None
            summary.bet_cents += mine.bet * CENTS
            summary.net_cents += net_cents or 0

    async def _observe(self, events: list[ev.Event]) -> None:
        for event in events:
            if self.reloader:
                self._recap.hear(event)
            if self._bot_observes():
                await self._ask(partial(self.bot.observe, event), None, "missed an event")

    def _bot_observes(self) -> bool:
        return True

    async def _bet(self) -> None:
        table, info, mine = self.table, self.table.info, self.table.mine
        assert mine is not None
        bankroll_cents = mine.balance_cents
        if bankroll_cents < info.min_bet * CENTS:
            try:
                bankroll_cents = (await self.client.restake()).balance_cents
                self.summary.fresh_stakes += 1
            except Refused:
                pass
            except Unreachable:
                return
        if bankroll_cents < info.min_bet * CENTS:
            chips = format_chips(bankroll_cents)
            self.summary.stopped = f"{chips} chips do not cover this table's minimum"
            return
        # Every round of a tournament needs a bet.
        least = Bet(info.min_bet) if info.tournament else None
        consequence = "bets the minimum" if least else "sits out"
        bet = await self._ask(self._bet_question(bankroll_cents), None, consequence) or least
        if self.summary.stopped:
            return
        await self._dawdle(info.bet_seconds)
        self._in_round = True
        try:
            await (table.bet(bet.chips, bet.side_bets) if bet else table.sit_out())
        except BetRefused as refused:
            self._in_round = False
            self.warn(f"The bet was refused: {refused}")
        others_bet = any(seat.bet and not seat.bot for seat in table.view.seats)
        if not (bet or others_bet or self._said_it_waits):
            self._said_it_waits = True
            self.warn("The bot sits out. No round starts until another player bets; Ctrl-C leaves.")

    async def _play(self) -> None:
        silence = self.table.view.turn.silence
        answer = await self._ask(self._turn_question(), silence, f"plays {silence}")
        await self._dawdle(self.table.info.turn_seconds)
        with suppress(TurnOver):
            await self.table.play(answer)

    async def _dawdle(self, clock_seconds: float) -> None:
        # Not from the bot's generator: the delays must not change its decisions.
        if self.human:
            await asyncio.sleep(min(Random().uniform(*_HUMAN_SECONDS), clock_seconds / 3))

    async def _ask(self, question: Callable[[], T], fallback: T, consequence: str) -> T:
        def guarded() -> T:
            try:
                return question()
            except PLUGIN_FAULTS as error:
                if quit_debugger(error):
                    self.summary.stopped = describe_fault(error)
                    return fallback
                self.summary.faults += 1
                cause = authors_traceback(error) or f"{describe_fault(error)}\n"
                self.warn(f"{cause}The bot failed, and {consequence}.")
                return fallback

        return fallback if self.summary.stopped else await self._thread.call(guarded)
