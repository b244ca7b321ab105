"""A live table's state and audience. Only its Dealer's task changes it."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.events import AwaySet, BetPlaced, Event
from charlie.blackjack.game.rules import MAX_SEATS
from charlie.blackjack.game.turn import Betting
from charlie.blackjack.game.view import TableView
from charlie.blackjack.live.commitments import ShoeCommitments
from charlie.core.money import Bet, BetLimits
from charlie.house.settings import TableConfig
from charlie.house.tables.broadcast import Broadcast
from charlie.house.tables.connection import Connection
from charlie.house.tables.live_plugins import LiveBot
from charlie.house.tables.table_plugins import TablePlugins
from charlie.protocol.messages import Player, Snapshot, TableInfo
from charlie.store.schema import now


@dataclass(slots=True, eq=False)
class Seat:
    """An occupied seat. A person and a bot both answer by setting `bet` and `answer`."""

    number: int
    account_id: str | None = None
    bot: LiveBot | None = None
    bet: Bet | None = None
    sits_out: bool = False
    # Someone who asked to be away stays so through a reconnection, unlike one who missed a bet.
    asked_to_be_away: bool = False
    answer: Action | None = None
    # The number of the last decision that it was offered, to tell a late play from a wrong one.
    last_turn: int = 0
    leaving: bool = False
    abandoned: bool = False
    # One of the table's bots that plays this round out, and then leaves its seat to a person.
    gives_way: bool = False
    away_timer: asyncio.TimerHandle | None = None

    def needs_no_waiting_for(self, bot: LiveBot | None) -> bool:
        """Whether the answer of this bot, or of the person, has come or is no longer wanted."""
        return self.answer is not None or self.leaving or self.bot is not bot


class Table:
    """Publishes events to the view, the audience and the plugins that listen."""

    def __init__(self, config: TableConfig, plugins: TablePlugins) -> None:
        self.config = config
        self.plugins = plugins
        self.limits = BetLimits(config.min_bet, config.max_bet, tuple(plugins.side_bets))
        self.edge = plugins.solved.edge if plugins.solved else None
        self.view = TableView()
        self.seats: dict[int, Seat] = {}
        self.people: dict[str, Seat] = {}
        self.broadcast = Broadcast()
        # The one connection that may act for each account here.
        self.controllers: dict[str, Connection] = {}
        self.taking_bets = False
        self.deadline: float | None = None
        self._commitments = ShoeCommitments(plugins.pack)

    def publish(self, events: Sequence[Event]) -> None:
        if not events:
            return
        events = self._commitments.stamp(events)
        self.view.apply_all(events)
        self.broadcast.tell(events)
        for seat in self.seats.values():
            if seat.bot:
                seat.bot.observe(events)
        for advisor in self.plugins.advisors:
            advisor.observe(events)

    def close_shoe(self) -> None:
        """Reveal the shoe in use, once the Dealer has stopped. An open round keeps it secret."""
        self.publish(self._commitments.close(self.view))

    def place_bet(self, seat: Seat, bet: Bet | None) -> None:
        """Take a person's checked bet; `None` sits out. The first bet starts the clock."""
        self.set_away(seat, False)
        seat.bet, seat.sits_out = bet, bet is None
        if bet and self.deadline is None:
            self.start_clock(self.config.bet_seconds)
        chips, side_bets = (bet.chips, dict(bet.side_bets)) if bet else (0, {})
        self.publish([BetPlaced(seat.number, chips, side_bets, self.seconds_left())])

    def is_away(self, seat: Seat) -> bool:
        return self.view.seat(seat.number).away

    def set_away(self, seat: Seat, away: bool, *, asked: bool = False) -> None:
        """Stop or start waiting for a person's bets. One who `asked` always gets an answer."""
        seat.asked_to_be_away = away and asked
        if asked or away != self.is_away(seat):
            self.publish([AwaySet(seat.number, away)])

    def awaited(self) -> list[Seat]:
        """The people whose bets the deal still waits for."""
        return [s for s in self.people.values() if not (s.bet or s.sits_out or self.is_away(s))]

    def betting(self, seat: Seat, random: Random) -> Betting:
        """The chance to bet, as a bot in the seat gets it."""
        return Betting(
            rules=self.config.rules,
            seen=tuple(self.view.seen),
            bankroll_cents=self.balance_cents(seat),
            random=random,
            min_bet=self.limits.min_bet,
            max_bet=self.limits.max_bet,
            side_bets=tuple(self.limits.side_bets),
            composition=self.view.composition,
        )

    def start_clock(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds

    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(round(self.deadline - time.monotonic(), 3), 0)

    def balance_cents(self, seat: Seat) -> int:
        return self.view.seat(seat.number).balance_cents

    def info(self) -> TableInfo:
        config, plugins = self.config, self.plugins
        return TableInfo(
            id=config.id,
            name=config.name,
            private=config.private,
            rules=config.rules,
            min_bet=config.min_bet,
            max_bet=config.max_bet,
            side_bets=[side_bet.info for side_bet in plugins.side_bets.values()],
            bots=[bot.name for bot in plugins.bots],
            advisor=plugins.advisor.name if plugins.advisor else None,
            bet_seconds=config.bet_seconds,
            turn_seconds=config.turn_seconds,
            pace=config.pace,
            seats=MAX_SEATS,
            free_seats=self.free_seats,
            players=len(self.people),
            # The solved edge is for ordinary decks.
            edge=None if self.view.composition else self.edge,
        )

    @property
    def free_seats(self) -> int:
        return MAX_SEATS - len(self.plugins.bots) - len(self.people)

    def snapshot(self, you: Player | None) -> Snapshot:
        seat = self.people.get(you.player_id) if you else None
        if you and seat:
            you = replace(you, balance_cents=self.balance_cents(seat))
        left, view = self.seconds_left(), self.view
        if view.turn:
            view = replace(view, turn=replace(view.turn, seconds_left=left))
        number = seat.number if seat else None
        return Snapshot(self.broadcast.seq, self.info(), view, left, you, number, now())
