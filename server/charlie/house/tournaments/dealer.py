"""The Dealer of one entrant's table."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from pydantic_core import to_json

from charlie.core.events import BettingOpened, Event, Left, Paused, Resumed, Seated, Told
from charlie.core.money import Bet
from charlie.core.moves import Move
from charlie.core.replay import replay_plays
from charlie.house.errors import Refused
from charlie.house.tables.connection import Connection
from charlie.house.tables.dealer import Dealer
from charlie.house.tables.table import Seat
from charlie.house.tournaments.terms import Terms
from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.store import entrant_rounds
from charlie.store.accounts import Account
from charlie.store.entrant_rounds import EntrantRound
from charlie.store.errors import LeaseLost
from charlie.store.tournaments import Entrant

log = logging.getLogger(__name__)

_OVER = {"finished": "the tournament is over", "removed": "the organiser has removed this entry"}
_NOT_NOW = {"waiting": "the tournament has not started", "paused": "the organiser has paused play"}


class EntrantDealer(Dealer):
    """Deals from the tournament's seed, for its chips, and only while it runs.

    The stored rounds are the truth. Whenever the table opens, it plays those of its last shoe
    again, which brings it to the card at which it stopped. `look_up` tells it the state.
    """

    def __init__(
        self,
        entrant: Entrant,
        terms: Terms,
        seed: str,
        look_up: Callable[["EntrantDealer"], Awaitable[None]],
        *arguments: Any,
    ) -> None:
        table, lease, database, background, house, _, on_lease_lost = arguments
        # The account's one seat is for its bankroll, so this table makes no claim on it.
        super().__init__(table, lease, database, background, house, lambda _: None, on_lease_lost)
        self._entrant = entrant
        self._terms = terms
        self._seed = f"{seed}/entrant {entrant.number}" if terms.asked.separate_shoes else seed
        self._look_up = look_up
        self._state = "waiting"
        self._rounds = self._shuffles = 0
        self._chips_cents = terms.chips_cents
        self._between_rounds = False

    @property
    def is_open(self) -> bool:
        return not self._stopping

    def check_visitor(self, account_id: str | None) -> None:
        if account_id != self._entrant.account_id:
            raise Refused("no_such_table", "only its entrant can see a tournament's table")

    def seat_entrant(self, connection: Connection) -> None:
        """A job for the inbox."""
        account_id = self.seating.check_control(connection)
        if self.table.people:
            raise Refused("already_seated", "you already have your seat", self.table.config.id)
        self.seating.sit(
            connection, Account(account_id, self._entrant.name, self._chips_cents, None)
        )

    def tell_state(self, state: str) -> None:
        """Take the tournament's state, or "removed". A round in play is played out first."""
        self._state = state
        self.inbox.post(self._hold_or_release)

    async def _run(self) -> None:
        try:
            await self._look_up(self)
            table_id = self.table.config.id
            await self._catch_up(
                await self._database.read(partial(entrant_rounds.of_last_shoe, table_id=table_id))
            )
        except PLUGIN_FAULTS:
            log.exception("the table %r cannot be set up again", self.table.config.id)
            self._on_lease_lost(self)
        else:
            await super()._run()

    async def _open_betting(self) -> None:
        self._seed_shoe()
        self._begin_round(await self._step(self._session.open_betting))
        self.table.taking_bets = self._between_rounds = True
        self._hold_or_release()

    def _seed_shoe(self) -> None:
        """A shoe depends on its number alone, however the shoes before it were played."""
        self.table.plugins.random.seed(f"{self._seed}/shoe {self._shuffles + 1}")

    def _begin_round(self, opening: Sequence[Event]) -> None:
        table, seed = self.table, f"{self._seed}/round {self._rounds + 1}"
        self._shuffles += len(opening) > 1
        table.plugins.random.seed(seed)
        for number, seat in table.seats.items():
            # Each round stands alone, even in a game whose stacks would last.
            table.game.vacate(number)
            if seat.bot:
                seat.bot.random.seed(f"{seed}/seat {number}")
        table.publish(opening)

    def _reason_to_hold(self) -> str | None:
        if self._state in _OVER:
            return _OVER[self._state]
        if self._rounds >= self._terms.asked.rounds:
            return "you have played all your rounds"
        if self._terms.is_broke(self._chips_cents):
            return "your chips no longer cover a bet"
        return _NOT_NOW.get(self._state)

    def _hold_or_release(self) -> None:
        table, reason = self.table, self._reason_to_hold()
        is_dealing = not self._between_rounds or any(seat.bet for seat in table.people.values())
        if not is_dealing and reason != table.view.paused:
            # A client whose bet crossed with the pause bets again on hearing that betting is open.
            table.publish([Paused(reason)] if reason else [Resumed(), BettingOpened()])

    async def _play_round(self) -> None:
        self._between_rounds = False
        await super()._play_round()
        if self._session.round.voided and self._state not in _OVER:
            # A void round has used cards up. Opening the table again puts them back.
            self._stopping = True
            self._on_lease_lost(self)

    async def _settle(self) -> Sequence[Told]:
        table, round_ = self.table, self._session.round
        results = await self._step(self._session.settle)
        net = sum(s.net_cents for s in round_.stakes if table.seat_at(s.seat).account_id)
        played = EntrantRound(
            table.config.id,
            self._rounds + 1,
            self._shuffles,
            net,
            self._chips_cents + net,
            to_json(self._bets()).decode(),
            to_json(table.game.record(round_)).decode(),
        )
        saving = await self._round_saver.save(
            lambda _: self._database.submit(entrant_rounds.save_all, (self.lease, played))
        )
        if saving == "moved":
            raise LeaseLost
        if saving == "over":
            self._state = self._state if self._state in _OVER else "finished"
            return self._session.void(_OVER[self._state])
        self._rounds, self._chips_cents = played.number, played.chips_cents
        return results

    def _bets(self) -> dict[int, list[dict[str, Any]]]:
        """By seat, the bet on the seat and then those on its further boxes."""
        table = self.table
        bets = {number: [asdict(seat.bet)] for number, seat in table.seats.items() if seat.bet}
        for box in table.boxes.by_place.values():
            bets[box.owner].append(asdict(box.bet))
        return bets

    async def _catch_up(self, rounds: Sequence[EntrantRound]) -> None:
        """Play stored rounds again. The inbox waits, so no client hears of them twice."""
        if not rounds:
            return
        table, session, who, first = self.table, self._session, self._entrant, rounds[0]
        self._rounds, self._shuffles = first.number - 1, max(first.shoe - 1, 0)
        place = table.boxes.free_places(table.seats)[0]
        table.seats[place] = Seat(place, who.account_id)
        cents = first.chips_cents - first.net_cents
        table.publish([Seated(place, who.account_id, who.name, False, cents)])
        for stored in rounds:
            self._seed_shoe()
            self._begin_round(await asyncio.to_thread(session.open_betting))
            for number, bets in json.loads(stored.bets).items():
                bet, *more = (Bet(**each) for each in bets)
                table.place_bet(table.seats[int(number)], bet, more)
            plays = [_answer(word) for word in json.loads(stored.record)["plays"].split()]
            table.publish(await asyncio.to_thread(replay_plays, session, table.stakes(), plays))
            table.publish(table.boxes.withdraw([*table.boxes.by_place]))
            self.seating.after_round()
            self._rounds, self._chips_cents = stored.number, stored.chips_cents
        del table.seats[place]
        table.publish([Left(place, who.account_id)])


def _answer(word: str) -> object:
    """A recorded play as any game takes it: a word, or a `Move` if it has an amount."""
    move = Move.parse(word)
    return word if move.cents is None else move
