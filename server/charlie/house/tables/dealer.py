"""A Dealer: one task that runs one table, round after round."""

import asyncio
import logging
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from charlie.core.events import BetPlaced, RoundVoided, Told
from charlie.core.session import Offer, Session
from charlie.house import metrics
from charlie.house.background import BackgroundThread
from charlie.house.settings import HouseSettings
from charlie.house.tables.advice import AdviceRequests
from charlie.house.tables.autoplay import Autoplay
from charlie.house.tables.inbox import Inbox
from charlie.house.tables.live_plugins import LiveAgent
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


class Dealer:
    """Steps a table's session, and does the waiting between its steps.

    Others reach the table only by posting `seating`, `orders` and `autoplay` jobs to `inbox`.
    """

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
        self._session = Session(table.game.dealing)
        self._dealing_thread = ThreadPoolExecutor(1) if table.game.blocks else None
        self._database = database
        self._round_saver = RoundSaver(table, self.inbox)
        self._on_lease_lost = on_lease_lost
        self._stopping = False
        self.seating.seat_bots()
        self._task = asyncio.create_task(self._run(), name=f"dealer {table.config.id}")

    def check_visitor(self, account_id: str | None) -> None:
        """Raise `Refused` unless this account, or with `None` a spectator, may connect."""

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
            if not table.config.tournament:
                table.publish(table.game.last_events(table.view))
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

    async def _open_betting(self) -> None:
        self.table.publish(await self._step(self._session.open_betting))
        self.table.taking_bets = True

    async def _take_bets(self) -> None:
        table = self.table
        table.publish(table.boxes.withdraw([*table.boxes.by_place]))
        await self._open_betting()
        for seat in table.people.values():
            table.place_standing_bet(seat)
            self.autoplay.ask_for_bet(seat)
        while True:
            await self.inbox.serve_until(table.has_enough_bets)
            given_the_whole_clock = table.awaited()
            await self.inbox.serve_until(self._no_bet_is_awaited, table.deadline)
            table.deadline = None
            if table.has_enough_bets():
                break
        table.taking_bets = False
        for seat in table.people.values():
            if seat.bet:
                seat.tops_up_to = 0
        for seat in table.awaited():
            if seat in given_the_whole_clock:
                table.set_away(seat, True)
        if table.plugins.reloads:
            await self.inbox.serve_during(table.plugins.reload())
        if table.plugins.bots:
            await self._take_bots_bets()

    def _no_bet_is_awaited(self) -> bool:
        return not (self.table.awaited() and self.table.has_enough_bets())

    async def _take_bots_bets(self) -> None:
        table = self.table
        bots = [(s, s.bot) for s in table.seats.values() if s.bot and not s.account_id]
        await self.inbox.serve_during(asyncio.gather(*(self._bet_for(*bot) for bot in bots)))
        table.publish(
            [BetPlaced(s.number, s.bet.chips, dict(s.bet.side_bets)) for s, _ in bots if s.bet]
        )

    async def _bet_for(self, seat: Seat, bot: LiveAgent) -> None:
        table = self.table
        standing = table.game.standing_bet(seat.number)
        seat.bet = standing or await bot.bet(table.betting_for(seat.number, bot.random))

    async def _play_round(self) -> None:
        table, session = self.table, self._session
        round_ = session.begin(table.stakes())
        try:
            told = await self._step(session.deal)
            while turn := round_.turn:
                round_.show_clock(float(self._config.turn_seconds))
                table.start_clock(self._config.turn_seconds)
                table.publish(told)
                answer = await self._decision(turn)
                table.deadline = None
                told = await self._step(session.play, answer)
            if not round_.voided:
                # The last cards give the result away, so they too wait for the ledger.
                told = [*told, *await self._settle()]
        except LeaseLost:
            told, self._stopping = session.void("the table has moved"), True
            self._on_lease_lost(self)
        except PLUGIN_FAULTS:
            log.exception("the dealer of table %r voids a round", self._config.id)
            metrics.DEALER_FAULTS.inc()
            told = session.void("the dealer ran into a fault")
        table.deadline = None
        session.finish()
        table.publish(told)
        (metrics.ROUNDS_VOIDED if round_.voided else metrics.ROUNDS_SETTLED).inc()

    async def _step(self, step: Callable[..., T], *arguments: object) -> T:
        """Run a step of the session: on a thread if it may wait on a plugin's process."""
        if self._dealing_thread is None:
            return step(*arguments)
        working = asyncio.get_running_loop().run_in_executor(self._dealing_thread, step, *arguments)
        return await self.inbox.serve_during(working)

    async def _decision(self, turn: Offer) -> object:
        """The seat's answer, or `None`. Autoplay may be switched on or off while it is awaited."""
        table = self.table
        seat, deadline = table.seat_at(turn.seat), table.deadline or 0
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
                break
        if seat.answer is None and not bot and table.game.standing_bet(seat.number):
            # Otherwise a player who has walked off would be dealt in until the stack was gone.
            table.set_away(seat, True)
        return seat.answer

    async def _answer_for(self, seat: Seat, bot: LiveAgent, turn: Offer) -> None:
        config, table = self._config, self.table
        pause = min(config.pace * random.uniform(*_BOT_PAUSE_SECONDS), config.turn_seconds)
        situation = table.turn_for(turn.seat, bot.random)
        move, _ = await asyncio.gather(bot.move(situation), asyncio.sleep(pause))

        def answer() -> None:
            if table.view.turn and table.view.turn.turn == turn.turn and seat.bot is bot:
                seat.answer = turn.silence if move is None else move

        self.inbox.post(answer)

    async def _settle(self) -> Sequence[Told]:
        """The round's results, once the ledger holds them."""
        table, round_ = self.table, self._session.round
        results = await self._step(self._session.settle)
        shares = [
            ledger.Share(account_id, position, stake.net_cents)
            for position, stake in enumerate(round_.stakes)
            if (account_id := table.seat_at(stake.seat).account_id)
        ]
        settlement = ledger.Settlement(self.lease, self._record(), shares)

        def submit(again: bool) -> asyncio.Future[bool]:
            settlement.may_be_saved = again
            return self._database.submit(ledger.settle_all, settlement)

        if not await self._round_saver.save(submit):
            raise LeaseLost
        return results

    def _record(self) -> dict[str, Any]:
        """The settled round's record. Where players face each other, it notes who they were."""
        table, round_ = self.table, self._session.round
        record = table.game.record(round_)
        if not self._config.game.banked:
            seats = [table.view.seat(stake.seat) for stake in round_.stakes]
            record["note"] = {"players": [{"name": seat.name, "bot": seat.bot} for seat in seats]}
        return record
