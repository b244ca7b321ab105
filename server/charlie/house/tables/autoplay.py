"""A person's seat in a bot's hands. Each method is a job for the Dealer's inbox."""

import asyncio
from dataclasses import replace
from functools import partial

from charlie.core.events import AutoplaySet
from charlie.core.money import CENTS, Bet
from charlie.house.tables.inbox import Inbox
from charlie.house.tables.live_plugins import LiveAgent
from charlie.house.tables.table import Seat, Table

_PAUSE_SECONDS = 0.5
# Even a table without pauses must leave a person time to take the seat back.
_SHORTEST_PAUSE_SECONDS = 0.05


class Autoplay:
    """Places the bets of people who have handed their seat to a bot.

    The Dealer asks such a bot for its plays, as it asks the table's own bots.
    """

    def __init__(self, table: Table, inbox: Inbox) -> None:
        self._table = table
        self._inbox = inbox
        self._asking: dict[int, asyncio.Task[None]] = {}

    def hand_over(self, seat: Seat, bot: LiveAgent | None) -> None:
        if seat.bot:
            seat.bot.close()
        seat.bot = bot
        self._table.publish([AutoplaySet(seat.number, bot.name if bot else None)])
        if bot:
            self._table.set_away(seat, False)
        self.ask_for_bet(seat)

    def ask_for_bet(self, seat: Seat) -> None:
        table = self._table
        if earlier := self._asking.pop(seat.number, None):
            earlier.cancel()
        if seat.bot and table.taking_bets and not seat.bet:
            if seat.bot.retired or table.balance_cents(seat) < table.limits.min_bet * CENTS:
                self.hand_over(seat, None)
            else:
                self._asking[seat.number] = asyncio.create_task(self._ask(seat, seat.bot))

    async def _ask(self, seat: Seat, bot: LiveAgent) -> None:
        table, last_round = self._table, self._table.view.round
        await asyncio.sleep(max(table.config.pace * _PAUSE_SECONDS, _SHORTEST_PAUSE_SECONDS))
        if table.seats.get(seat.number) is seat:
            bet = await bot.bet(table.betting_for(seat.number, bot.random))
            self._inbox.post(partial(self._place, seat, bot, bet, last_round))

    def _place(self, seat: Seat, bot: LiveAgent, bet: Bet | None, last_round: int) -> None:
        table = self._table
        still_wanted = table.seats.get(seat.number) is seat and seat.bot is bot and not seat.bet
        if not (still_wanted and table.taking_bets and table.view.round == last_round):
            return
        if seat.account_id not in table.controllers:
            # The player has logged out or gone elsewhere, and could not stop the bot.
            self.hand_over(seat, None)
            table.set_away(seat, True)
            return
        # A guest game's bot asks for the full stake, whatever the bankroll.
        most = table.balance_cents(seat) // CENTS
        table.place_bet(seat, bet and replace(bet, chips=min(bet.chips, most)))
        if bot.retired:
            self.hand_over(seat, None)
