"""A `Bot` in a player's seat."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeVar

from charlie.blackjack.game import events as ev
from charlie.blackjack.game.actions import silent_action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.plugins.base import Bot, overrides
from charlie.blackjack.plugins.calls import ask_action, ask_bet
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.protocol.messages import Snapshot
from charlie.core.errors import CharlieError, brief
from charlie.core.money import CENTS, BetLimits, format_chips
from charlie.plugin.call_thread import CallThread
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError, describe_fault
from charlie.plugin.factories import check_methods
from charlie.plugin.tracebacks import authors_traceback
from charlie_client.client import Client
from charlie_client.errors import BetRefused, ClientError, Refused, TurnOver, Unreachable
from charlie_client.table import Disconnected, TableConnection, Update, YourBet, YourTurn

MISSED_HAND = -1
_HUMAN_SECONDS = (0.6, 2.4)

T = TypeVar("T")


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


def _to_stderr(text: str) -> None:
    print(text, file=sys.stderr)


async def run_bot(
    bot: Bot,
    client: Client,
    table_id: str,
    rounds: int | None = None,
    *,
    human: bool = False,
    seed: int | None = None,
    summary: Summary | None = None,
    on_round: Callable[[Summary], object] | None = None,
    warn: Callable[[str], object] = _to_stderr,
) -> Summary:
    """Play `rounds` rounds, or until cancelled. A `summary` that is passed in is kept current."""
    if not isinstance(bot, Bot):
        raise PluginError(f"run_bot takes a bot's instance, as in MyBot(), not {brief(bot)}")
    check_methods("the bot", Kind.BOT, bot)
    if client.token is None:
        raise ClientError("a seat needs an account: call `guest`, `register` or `login` first")
    summary = summary or Summary()
    async with client.table(table_id) as table:
        thread = CallThread("bot")
        seat = _BotSeat(bot, thread, client, table, summary, Random(seed), human, warn)
        await seat.prepare()
        await table.sit()
        async for update in table:
            before = summary.rounds
            await seat.handle(update)
            if on_round and summary.rounds > before:
                on_round(summary)
            if summary.stopped or (rounds is not None and summary.rounds >= rounds):
                break
    return summary


@dataclass
class _BotSeat:
    bot: Bot
    thread: CallThread
    client: Client
    table: TableConnection
    summary: Summary
    random: Random
    human: bool
    warn: Callable[[str], object]

    def __post_init__(self) -> None:
        self._listens = overrides(self.bot, "observe")
        self._seen: list[Card] | None = None
        self._in_round = False
        self._said_it_waits = False

    async def prepare(self) -> None:
        def prepare() -> None:
            try:
                self.bot.prepare(self.table.info.rules)
            except PLUGIN_FAULTS as error:
                if not isinstance(error, CharlieError):
                    self.warn(authors_traceback(error).rstrip())
                raise PluginError(f"the bot failed to prepare: {describe_fault(error)}") from error

        await self.thread.call(prepare)

    async def handle(self, update: Update) -> None:
        if mine := self.table.mine:
            self.summary.balance_cents = mine.balance_cents
        match update:
            case YourBet():
                await self._bet()
            case YourTurn():
                await self._play()
            case Disconnected():
                self.summary.reconnections += 1
                self.warn("The connection dropped; reconnecting.")
            case Snapshot():
                self.summary.table = update.table.id
                self._in_round = bool(mine and mine.bet and update.state.phase != "settled")
                await self._observe(self._missed(update))
            case ev.Event():
                if isinstance(update, ev.Paused):
                    self.warn(f"The table is paused: {update.reason}.")
                self._tally(update)
                await self._observe([update])

    def _tally(self, event: ev.Event) -> None:
        summary, mine = self.summary, self.table.mine
        if isinstance(event, ev.RoundEnded) and self._in_round and mine:
            self._in_round = False
            summary.rounds += 1
            summary.rounds_played += bool(mine.hands)
            summary.bet_cents += mine.bet * CENTS
            summary.net_cents += mine.insurance_net_cents or 0
            summary.net_cents += sum(hand.net_cents or 0 for hand in mine.hands)
            summary.net_cents += sum(side.net_cents or 0 for side in mine.side_bets.values())

    def _missed(self, snapshot: Snapshot) -> list[ev.Event]:
        """Events that bring a count kept in `observe` up to the snapshot."""
        state, known = snapshot.state, self._seen
        missed: list[ev.Event] = []
        if known is None:
            missed += [
                ev.Seated(s.seat, s.player_id, s.name, s.bot, s.balance_cents) for s in state.seats
            ]
        if known is None or state.seen[: len(known)] != known:
            cards = state.cards_in_shoe + len(state.seen)
            missed.append(ev.Shuffled(cards, False, state.commitment, state.composition))
            known = []
        return missed + [ev.CardDealt(MISSED_HAND, card) for card in state.seen[len(known) :]]

    async def _observe(self, events: list[ev.Event]) -> None:
        self._seen = self.table.view.seen
        if self._listens:
            for event in events:
                await self._ask(partial(self.bot.observe, event), None, "missed an event")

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
        limits = BetLimits(info.min_bet, info.max_bet, [each.name for each in info.side_bets])
        betting = table.view.betting_for(mine.seat, info.rules, limits, self.random)
        # The view has yet to hear of a fresh stake.
        betting.bankroll_cents = bankroll_cents
        question = partial(ask_bet, self.bot, betting, limits)
        bet = await self._ask(question, None, "sits out")
        await self._dawdle(info.bet_seconds)
        self._in_round = True
        try:
            await (table.bet(bet.chips, bet.side_bets) if bet else table.sit_out())
        except BetRefused as refused:
            self.warn(f"The bet was refused: {refused}")
        others_bet = any(seat.bet and not seat.bot for seat in table.view.seats)
        if not (bet or others_bet or self._said_it_waits):
            self._said_it_waits = True
            self.warn("The bot sits out. No round starts until another player bets; Ctrl-C leaves.")

    async def _play(self) -> None:
        turn = self.table.view.turn_for(self.table.info.rules, self.random)
        silence = silent_action(turn.actions)
        action = await self._ask(partial(ask_action, self.bot, turn), silence, f"plays {silence}")
        await self._dawdle(self.table.info.turn_seconds)
        with suppress(TurnOver):
            await self.table.play(action)

    async def _dawdle(self, clock_seconds: float) -> None:
        # Not from the bot's generator: the delays must not change its decisions.
        if self.human:
            await asyncio.sleep(min(Random().uniform(*_HUMAN_SECONDS), clock_seconds / 3))

    async def _ask(self, question: Callable[[], T], fallback: T, consequence: str) -> T:
        def guarded() -> T:
            try:
                return question()
            except PLUGIN_FAULTS as error:
                self.summary.faults += 1
                cause = authors_traceback(error) or f"{describe_fault(error)}\n"
                self.warn(f"{cause}The bot failed, and {consequence}.")
                return fallback

        return await self.thread.call(guarded)
