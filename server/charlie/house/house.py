"""The House: what holds across tables, such as one seat to an account."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from charlie.core.money import CENTS
from charlie.house.accounts.sign_in import SignIn
from charlie.house.background import BackgroundThread
from charlie.house.cluster.membership import RENEW_SECONDS, Membership
from charlie.house.errors import REFUSALS, Refused
from charlie.house.game_menus import strangers_bot
from charlie.house.periodic import every
from charlie.house.settings import Config
from charlie.house.tables.connection import Connection
from charlie.house.tables.dealer import Dealer
from charlie.house.tables.open_tables import OpenTables
from charlie.house.tables.seat_claims import SeatClaims
from charlie.house.tables.sender import Sender
from charlie.house.tournaments.dealer import EntrantDealer
from charlie.house.tournaments.desk import TournamentDesk
from charlie.plugin.registry import Registry
from charlie.protocol.messages import Player
from charlie.store import accounts, ledger
from charlie.store.accounts import Account
from charlie.store.database import Database

log = logging.getLogger(__name__)

_PURGE_SECONDS = 3600


class House:
    """A house's accounts and tables. Open it on the event loop that will serve it.

    Other nodes reach it at `address`. Without one it is a visitor to the database: it displaces no
    node and purges nothing, and its tables need ids that no other house uses.
    """

    def __init__(
        self, config: Config, registry: Registry, database: Database, address: str = ""
    ) -> None:
        self.config = config
        self.registry = registry
        self.database = database
        self.sign_in = SignIn(config, database)
        self.background = BackgroundThread()
        self.sender = Sender()
        self.membership = Membership(database, address)
        self._seats = SeatClaims(database, self.membership.node)
        self.tournaments = TournamentDesk(config, registry, database, self.background)
        self.tables = OpenTables(
            config,
            registry,
            database,
            self.background,
            self.membership,
            self._seats,
            self.tournaments.tables.plan_of,
        )
        self._stake_cents = config.house.bankroll * CENTS
        self._lowest_bet_cents = min(table.game.limits.min_bet for table in config.tables) * CENTS
        self._upkeep: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        if self.membership.node.address:
            await self.membership.join()
            chores = [every(_PURGE_SECONDS, self._purge, at_once=True)]
            if self.database.shared:
                # An organiser may have started or paused a tournament through another node.
                chores.append(every(RENEW_SECONDS, self.tournaments.tables.refresh))
            self._upkeep = [*map(asyncio.create_task, chores)]
        await self.tables.open()
        facts = {"address": self.membership.node.address, "tables": len(self.tables.dealers())}
        log.info("the house is open", extra=facts)

    async def close(self) -> None:
        for task in self._upkeep:
            task.cancel()
        self.tournaments.close()
        await self.tables.close()
        await self.membership.leave()
        self.sign_in.close()
        self.background.close()
        log.info("the house is closed")

    def player(self, account: Account) -> Player:
        dealer = self._seats.here.get(account.id)
        return Player(
            player_id=account.id,
            name=account.name,
            registered=account.registered,
            balance_cents=account.balance_cents,
            broke=account.balance_cents < min(self._lowest_bet_cents, self._stake_cents),
            table_id=dealer.table.config.id if dealer else None,
        )

    async def player_anywhere(self, account: Account) -> Player:
        """The account as a player, with its seat even if that is at another node."""
        player = self.player(account)
        if self.database.shared and player.table_id is None:
            player.table_id = await self._seats.elsewhere(account.id)
        return player

    async def sit(self, dealer: Dealer, connection: Connection) -> None:
        if isinstance(dealer, EntrantDealer):
            await dealer.inbox.call(partial(dealer.seat_entrant, connection))
            return
        account_id = await dealer.inbox.call(partial(dealer.seating.check_control, connection))
        async with self._seats.lock(account_id):
            await self._leave_other_table(account_id, dealer)
            account = await self._seats.claim(account_id, dealer.lease)

            def take_seat() -> None:
                dealer.seating.sit(connection, account)
                self._seats.here[account_id] = dealer

            try:
                await dealer.inbox.call(take_seat)
            except REFUSALS as refusal:
                self._seats.give_up(account_id, dealer.lease)
                if isinstance(refusal, Refused) and refusal.code == "table_full":
                    refusal.table_id = await self.tables.table_with_room(dealer)
                raise
        if not dealer.table.free_seats:
            await self.tables.table_with_room(dealer)

    async def set_autoplay(self, dealer: Dealer, connection: Connection, name: str | None) -> None:
        await dealer.inbox.call(partial(dealer.seating.seat_of, connection))
        bot = None
        if name is not None:
            if dealer.table.config.tournament:
                raise Refused("bad_plugin", "an entrant in a tournament has no autoplay")
            spec = strangers_bot(name, dealer.table.config.game)
            bot = await asyncio.to_thread(dealer.table.plugins.another_bot, spec)
        try:
            await dealer.inbox.call(
                lambda: dealer.autoplay.hand_over(dealer.seating.seat_of(connection), bot)
            )
        except BaseException:
            if bot:
                bot.close()
            raise

    async def show_name(self, account: Account) -> None:
        """Put a newly registered name on the account's seat, if it has one at this node."""
        if dealer := self._seats.here.get(account.id):
            await dealer.inbox.call(partial(dealer.seating.rename, account.id, account.name))

    async def restake(self, account_id: str) -> Account:
        """Bring a broke player back up to a new player's bankroll."""
        async with self._seats.lock(account_id):
            if table_id := await self._seats.elsewhere(account_id):
                # Its node must show the stake, if it still runs.
                with suppress(Refused):
                    await self.tables.dealer(table_id)
            dealer = self._seats.here.get(account_id)
            if dealer and dealer.table.people[account_id].bet:
                raise Refused("not_broke", "finish the round first")
            added = await self.database.write(
                lambda db: ledger.restake(db, account_id, self._lowest_bet_cents, self._stake_cents)
            )
            if not added:
                raise Refused("not_broke", "a fresh stake is for players who cannot cover a bet")
            if dealer:
                await dealer.inbox.call(partial(dealer.seating.credit, account_id, added))
            return await self._account(account_id)

    async def _purge(self) -> None:
        await self.sign_in.sessions.purge()
        await self.tables.private.purge()
        await self.tournaments.purge()

    async def _leave_other_table(self, account_id: str, dealer: Dealer) -> None:
        other = self._seats.here.get(account_id)
        if other is None:
            return
        release = partial(other.seating.release_if_away, account_id)
        if other is dealer or not await other.inbox.call(release):
            config = other.table.config
            raise Refused("already_seated", f"you already have a seat at {config.name}", config.id)

    async def _account(self, account_id: str) -> Account:
        return await self.database.read(partial(accounts.by_id, account_id=account_id))
