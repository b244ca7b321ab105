"""Coming to a table and going from it. Each method is a job for the Dealer's inbox."""

import asyncio
from collections.abc import Callable
from functools import partial

from charlie.core.events import BettingOpened, Event, Left, Renamed, Restaked, Seated
from charlie.core.money import CENTS
from charlie.house.errors import Refused
from charlie.house.settings import HouseSettings
from charlie.house.tables.connection import Connection
from charlie.house.tables.inbox import Inbox
from charlie.house.tables.table import Seat, Table
from charlie.protocol.messages import Player, Superseded
from charlie.store.accounts import Account
from charlie.store.errors import LeaseLost


class Seating:
    """Who watches, who sits where, and which connection acts for them."""

    def __init__(
        self, table: Table, inbox: Inbox, house: HouseSettings, on_left: Callable[[str], object]
    ) -> None:
        self._table = table
        self._inbox = inbox
        self._away_seconds = house.away_seconds
        self._on_left = on_left
        self._closed = False
        self._bot_reserve_cents = table.game.bot_reserve_cents
        self._bot_stake_cents = max(house.bankroll * CENTS, 2 * self._bot_reserve_cents)

    def seat_bots(self) -> None:
        """Seat the table's bots in turn to the right and left of the first free seat."""
        table, bots = self._table, self._table.plugins.bots
        middle = (len(bots) + 1) // 2
        names, events = [bot.name for bot in bots], []
        for index, bot in enumerate(bots):
            distance = index // 2 + 1
            number = middle + distance if index % 2 else middle - distance
            table.seats[number] = Seat(number, bot=bot)
            # Where players face each other, the log must say which of two like bots moved.
            is_twin = names.count(bot.name) > 1 and not table.config.game.banked
            name = f"{bot.name} {names[: index + 1].count(bot.name)}" if is_twin else bot.name
            events.append(Seated(number, f"bot-{number}", name, True, self._bot_stake_cents))
        table.publish(events)

    def close(self) -> None:
        """Send everyone away. Their clients come back to wherever the table opens next."""
        self._closed = True
        self._table.broadcast.dismiss()
        self._table.controllers.clear()
        for seat in self._table.people.values():
            _stop_away_timer(seat)
            if seat.bot:
                seat.bot.close()

    def join(self, connection: Connection, you: Player | None) -> None:
        table = self._table
        if self._closed:
            connection.hang_up()
            return
        if you:
            if older := table.controllers.get(you.player_id):
                older.send(Superseded())
            table.controllers[you.player_id] = connection
            if seat := table.people.get(you.player_id):
                seat.abandoned = seat.unattended = False
                _stop_away_timer(seat)
                if not seat.asked_to_be_away:
                    table.set_away(seat, False)
            # The name may have changed through another node. An entry has a name of its own.
            if not table.config.tournament:
                self.rename(you.player_id, you.name)
        table.broadcast.admit(connection)
        connection.send(table.snapshot(you))
        if you and (seat := table.people.get(you.player_id)):
            table.place_standing_bet(seat)

    def disconnect(self, connection: Connection) -> None:
        """Drop a connection. The seat waits a while, because this may be a refresh."""
        table, account_id = self._table, connection.account_id
        table.broadcast.discard(connection)
        if account_id is None or table.controllers.get(account_id) is not connection:
            return
        del table.controllers[account_id]
        if seat := table.people.get(account_id):
            seat.away_timer = asyncio.get_running_loop().call_later(
                self._away_seconds, self._inbox.post, partial(self._give_up_on, account_id)
            )

    def sit(self, connection: Connection, account: Account) -> None:
        table = self._table
        self.check_control(connection)
        if not table.free_seats:
            self._make_room()
        if not table.boxes.free_places(table.seats):
            self._free_a_box()
        table.boxes.keep_a_place(False)
        for agent in filter(None, (*table.plugins.bots, table.plugins.advisor)):
            agent.prepare()
        number = table.boxes.free_places(table.seats)[0]
        table.seats[number] = table.people[account.id] = Seat(number, account.id)
        events: list[Event] = [
            Seated(number, account.id, account.name, False, account.balance_cents)
        ]
        if table.view.phase == "idle":
            events.append(BettingOpened())
        table.publish(events)

    def leave(self, seat: Seat) -> None:
        """Leave now, or once the seat's hands are settled."""
        if seat.bet and not self._table.taking_bets:
            seat.leaving = True
        else:
            self._unseat(seat)

    def release_if_away(self, account_id: str) -> bool:
        """Free a seat that has no connection and no bet, for its owner to sit elsewhere."""
        seat = self._table.people.get(account_id)
        if seat and not seat.bet and account_id not in self._table.controllers:
            self._unseat(seat)
        return account_id not in self._table.people

    def rename(self, account_id: str, name: str) -> None:
        table = self._table
        seat = table.people.get(account_id)
        if seat and table.view.seat(seat.number).name != name:
            table.publish([Renamed(seat.number, name)])

    def credit(self, account_id: str, cents: int) -> None:
        """Show a fresh stake that the ledger already holds."""
        table = self._table
        if seat := table.people.get(account_id):
            table.publish([Restaked(seat.number, table.balance_cents(seat) + cents)])

    def after_round(self) -> None:
        """Clear the bets, let leavers and retired bots go, and restake bots that run low."""
        table = self._table
        for seat in list(table.seats.values()):
            seat.bet, seat.sits_out = None, False
            if seat.account_id:
                if seat.leaving or seat.abandoned:
                    self._unseat(seat)
            elif seat.gives_way or (seat.bot and seat.bot.retired):
                self._unseat_bot(seat)
            elif table.balance_cents(seat) < self._bot_reserve_cents:
                table.publish([Restaked(seat.number, self._bot_stake_cents)])

    def check_control(self, connection: Connection) -> str:
        """The account that the connection may act for."""
        if self._closed:
            raise LeaseLost
        if connection.account_id is None:
            raise Refused("not_seated", "a spectator can only watch; say hello with a token")
        if self._table.controllers.get(connection.account_id) is not connection:
            raise Refused("superseded", "a newer connection is acting for this account")
        return connection.account_id

    def seat_of(self, connection: Connection) -> Seat:
        if seat := self._table.people.get(self.check_control(connection)):
            return seat
        raise Refused("not_seated", "take a seat first")

    def _make_room(self) -> None:
        """Free a seat for a person, or refuse.

        A private table has no overflow table, so one of its bots gives way to a person.
        """
        table = self._table
        bots = [seat for seat in table.seats.values() if not seat.account_id]
        if not (table.config.private and bots):
            raise Refused("table_full", "every seat here is taken")
        if not table.taking_bets and any(seat.bet for seat in table.people.values()):
            bots[-1].gives_way = True
            raise Refused("unavailable", "a bot gives up its seat after this round; try again then")
        self._unseat_bot(bots[-1])

    def _free_a_box(self) -> None:
        """Take the place of the last box that was bet on for a person, unless it is in play."""
        table = self._table
        if not table.taking_bets and any(seat.bet for seat in table.people.values()):
            table.boxes.keep_a_place(True)
            raise Refused(
                "unavailable", "a box gives up its place after this round; try again then"
            )
        table.publish(table.boxes.withdraw([*table.boxes.by_place][-1:]))

    def _unseat_bot(self, seat: Seat) -> None:
        table = self._table
        assert seat.bot is not None
        seat.bot.close()
        table.plugins.bots.remove(seat.bot)
        del table.seats[seat.number]
        table.game.vacate(seat.number)
        table.publish([Left(seat.number, table.view.seat(seat.number).player_id)])

    def _give_up_on(self, account_id: str) -> None:
        seat = self._table.people.get(account_id)
        if seat and account_id not in self._table.controllers:
            seat.abandoned, seat.unattended = True, not self._table.config.game.banked
            if not seat.bet:
                self._unseat(seat)

    def _unseat(self, seat: Seat) -> None:
        assert seat.account_id is not None
        _stop_away_timer(seat)
        if seat.bot:
            seat.bot.close()
        table = self._table
        table.publish(table.boxes.place(table.view.seat(seat.number), (), table.seats))
        del table.seats[seat.number], table.people[seat.account_id]
        table.game.vacate(seat.number)
        self._on_left(seat.account_id)
        table.publish([Left(seat.number, seat.account_id)])


def _stop_away_timer(seat: Seat) -> None:
    if seat.away_timer:
        seat.away_timer.cancel()
        seat.away_timer = None
