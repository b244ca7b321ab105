"""A Dealer: one task that runs one table, round after round."""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import attrgetter
from typing import TypeVar

from charlie.blackjack.coaching.shoe_notes import shoe_note
from charlie.blackjack.game.actions import Action, silent_action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.events import BetPlaced, BettingOpened, Event, RoundVoided, TurnOffered
from charlie.blackjack.game.records import record_of
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.side_bets import SideBetResult
from charlie.blackjack.game.stakes import Stake
from charlie.house import metrics
from charlie.house.background import BackgroundThread
from charlie.house.settings import HouseSettings
from charlie.house.tables.advice import AdviceRequests
from charlie.house.tables.autoplay import Autoplay
from charlie.house.tables.inbox import Inbox
from charlie.house.tables.live_plugins import LiveBot
from charlie.house.tables.orders import Orders
from charlie.house.tables.round_saver import RoundSaver
from charlie.house.tables.seating import Seating
from charlie.house.tables.table import Seat, Table
from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.store import ledger
from charlie.store.database import Database
from charlie.store.errors import LeaseLost
from charlie.store.leases import Lease

log = logging.getLogger(__name__)

T = TypeVar("T")

_BOT_PAUSE_SECONDS = (0.8, 1.6)
# A late bot is timed out, and logged, by its own thread; this leaves room for that.
_BOT_GRACE_SECONDS = 0.25
_RESULT_PAUSE_SECONDS = 3.0
_FAULT_PAUSE_SECONDS = 1.0
_LAST_SAVE_SECONDS = 2.0
_BET = attrgetter("bet")


class Dealer:
    """Others reach the table only by posting `seating`, `orders` and `autoplay` jobs to `inbox`."""

    def __init__(
        self,
        table: Table,
        lease: Lease,
        database: Database,
        background: BackgroundThread,
        house: HouseSettings,
        on_left: Callable[[str], object],
        on_lease_lost: Callable[["Dealer"], object],
    ) -> None:
        self.table = table
        self.lease = lease
        self.inbox = Inbox()
        self.seating = Seating(table, self.inbox, house, on_left)
        self.orders = Orders(table, self.seating, AdviceRequests(table, background))
        self.autoplay = Autoplay(table, self.inbox)
        self._config = table.config
        self._pack = table.plugins.pack
        self._shoe_thread = ThreadPoolExecutor(1) if table.plugins.shoe_worker else None
        self._round_saver = RoundSaver(table, self.inbox, database)
        self._on_lease_lost = on_lease_lost
        self._stopping = False
        self.seating.seat_bots()
        self._task = asyncio.create_task(self._run(), name=f"dealer {table.config.id}")

    async def stop(self, reason: str) -> None:
        """Finish a round that is being saved, void any other, and send everyone away."""
        table, self._stopping = self.table, True
        if self._round_saver.saving:
            await asyncio.wait([self._task], timeout=_LAST_SAVE_SECONDS)
        self._task.cancel()
        await asyncio.wait([self._task])
        # A round that is still being saved may count or not, so nothing is said of it.
        if not self._round_saver.saving:
            if table.view.phase == "playing":
                table.publish([RoundVoided(table.view.round, reason)])
                metrics.ROUNDS_VOIDED.inc()
            table.close_shoe()
        table.taking_bets = False
        self.seating.close()
        self.inbox.close()
        table.plugins.close()

    async def _run(self) -> None:
        while True:
            pause = self._config.pace * _RESULT_PAUSE_SECONDS
            try:
                await self._take_bets()
                await self._play_round()
            except PLUGIN_FAULTS:
                log.exception("the dealer of table %r ran into a fault", self._config.id)
                metrics.DEALER_FAULTS.inc()
                pause = max(pause, _FAULT_PAUSE_SECONDS)
            if self._stopping:
                return
            self.table.taking_bets, self.table.deadline = False, None
            self.seating.after_round()
            if pause:
                await self.inbox.serve_until(lambda: False, time.monotonic() + pause)

    async def _take_bets(self) -> None:
        table = self.table
        shuffled = await self._with_shoe(self._pack.shuffle_if_due)
        table.publish([shuffled, BettingOpened()] if shuffled else [BettingOpened()])
        table.taking_bets = True
        for seat in table.people.values():
            self.autoplay.ask_for_bet(seat)
        given_the_whole_clock: list[Seat] = []
        while not self._someone_has_bet():
            table.deadline = None
            await self.inbox.serve_until(self._someone_has_bet)
            given_the_whole_clock = table.awaited()
            await self.inbox.serve_until(self._no_bet_is_awaited, table.deadline)
        table.taking_bets, table.deadline = False, None
        for seat in table.awaited():
            if seat in given_the_whole_clock:
                table.set_away(seat, True)
        if table.plugins.bots:
            await self._take_bots_bets()

    def _someone_has_bet(self) -> bool:
        return any(map(_BET, self.table.people.values()))

    def _no_bet_is_awaited(self) -> bool:
        return not (self.table.awaited() and self._someone_has_bet())

    async def _take_bots_bets(self) -> None:
        table = self.table
        bots = [(s, s.bot) for s in table.seats.values() if s.bot and not s.account_id]
        await self.inbox.serve_during(asyncio.gather(*(self._bet_for(*bot) for bot in bots)))
        table.publish(
            [BetPlaced(s.number, s.bet.chips, dict(s.bet.side_bets)) for s, _ in bots if s.bet]
        )

    async def _bet_for(self, seat: Seat, bot: LiveBot) -> None:
        seat.bet = await bot.bet(self.table.betting(seat, bot.random), self.table.limits)

    async def _play_round(self) -> None:
        table = self.table
        stakes = [
            Stake(number, seat.bet.chips, table.balance_cents(seat), seat.bet.side_bets)
            for number, seat in sorted(table.seats.items())
            if seat.bet
        ]
        seen_before = list(table.view.seen)
        round_ = self._pack.new_round(stakes)
        try:
            results = await self._with_shoe(round_.deal)
            while turn := round_.turn:
                turn.seconds_left = self._config.turn_seconds
                table.start_clock(turn.seconds_left)
                table.publish(results)
                action = await self._decision(turn)
                table.deadline = None
                results = await self._with_shoe(round_.play, action)
            if not round_.voided:
                # The last cards give the result away, so they too wait for the ledger.
                results = results + await self._settle(round_, seen_before)
        except LeaseLost:
            results, self._stopping = round_.void("the table has moved"), True
            self._on_lease_lost(self)
        except PLUGIN_FAULTS:
            log.exception("the dealer of table %r voids a round", self._config.id)
            metrics.DEALER_FAULTS.inc()
            results = round_.void("the dealer ran into a fault")
        table.deadline = None
        self._pack.discard(round_)
        table.publish(results)
        (metrics.ROUNDS_VOIDED if round_.voided else metrics.ROUNDS_SETTLED).inc()

    async def _with_shoe(self, work: Callable[..., T], *arguments: object) -> T:
        """An outside shoe may be slow, so it is never waited for on the event loop."""
        if self._shoe_thread is None:
            return work(*arguments)
        working = asyncio.get_running_loop().run_in_executor(self._shoe_thread, work, *arguments)
        return await self.inbox.serve_during(working)

    async def _decision(self, turn: TurnOffered) -> Action:
        """The seat's answer. Autoplay may be switched on or off while it is awaited."""
        seat, deadline = self.table.seats[turn.seat], self.table.deadline or 0
        seat.answer, seat.last_turn = None, turn.turn
        while True:
            bot = seat.bot
            thinking = asyncio.create_task(self._answer_for(seat, bot, turn)) if bot else None
            try:
                await self.inbox.serve_until(
                    partial(seat.needs_no_waiting_for, bot),
                    deadline + _BOT_GRACE_SECONDS if bot else deadline,
                )
            finally:
                if thinking:
                    thinking.cancel()
            if seat.bot is bot:
                return seat.answer or silent_action(turn.actions)

    async def _answer_for(self, seat: Seat, bot: LiveBot, turn: TurnOffered) -> None:
        config, view = self._config, self.table.view
        pause = min(config.pace * random.uniform(*_BOT_PAUSE_SECONDS), config.turn_seconds)
        situation = view.turn_for(config.rules, bot.random)
        action, _ = await asyncio.gather(bot.decide(situation), asyncio.sleep(pause))

        def answer() -> None:
            if view.turn is turn and seat.bot is bot:
                seat.answer = action

        self.inbox.post(answer)

    async def _settle(self, round_: Round, seen_before: list[Card]) -> list[Event]:
        """The round's results, once the ledger holds them."""
        side_results = {}
        if any(stake.side_bets for stake in round_.stakes):
            side_results = await self.inbox.serve_during(self._judge_side_bets(round_))
        results = round_.settle(side_results)
        shares = [
            ledger.Share(account_id, position, stake.net_cents)
            for position, stake in enumerate(round_.stakes)
            if (account_id := self.table.seats[stake.seat].account_id)
        ]
        record = record_of(round_, side_results) | {"note": shoe_note(seen_before, self.table.view)}
        await self._round_saver.save(ledger.Settlement(self.lease, record, shares))
        return results

    async def _judge_side_bets(self, round_: Round) -> dict[tuple[int, str], SideBetResult]:
        side_bets = self.table.plugins.side_bets
        return {
            (stake.seat, name): await side_bets[name].judge(round_.as_seen_by(stake), chips)
            for stake in round_.stakes
            for name, chips in stake.side_bets.items()
        }
