"""A live table's state, and the telling of its events. Only its Dealer's task changes it."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from charlie.core.events import AwaySet, BetPlaced, Secret, Told
from charlie.core.money import CENTS, Bet
from charlie.core.session import Stake
from charlie.core.view import TableState, Views
from charlie.house.settings import TableConfig
from charlie.house.tables.boxes import Boxes
from charlie.house.tables.broadcast import Broadcast
from charlie.house.tables.connection import Connection
from charlie.house.tables.live_plugins import LiveAgent
from charlie.house.tables.table_plugins import TablePlugins
from charlie.protocol.messages import Player, TableSnapshot


@dataclass(slots=True, eq=False)
class Seat:
    """An occupied seat. A person and a bot both answer by setting `bet` and `answer`."""

    number: int
    account_id: str | None = None
    bot: LiveAgent | None = None
    bet: Bet | None = None
    sits_out: bool = False
    # The chips that its stack is to be brought up to, when it is next dealt in.
    tops_up_to: int = 0
    # Someone who asked to be away stays so through a reconnection, unlike one who missed a bet.
    asked_to_be_away: bool = False
    answer: object = None
    # The number of the last decision that it was offered, to tell a late play from a wrong one.
    last_turn: int = 0
    leaving: bool = False
    abandoned: bool = False
    # Its connection is long gone, and an opponent should not wait out its clock at every turn.
    unattended: bool = False
    # One of the table's bots that plays this round out, and then leaves its seat to a person.
    gives_way: bool = False
    away_timer: asyncio.TimerHandle | None = None

    def needs_no_waiting_for(self, bot: LiveAgent | None) -> bool:
        """Whether the answer of this bot, or of the person, has come or is no longer wanted."""
        gone = self.leaving or (self.unattended and not bot)
        return self.answer is not None or gone or self.bot is not bot


class Table:
    """A table's seats and views. `view` is the public one, and `game` the game's share."""

    def __init__(self, config: TableConfig, plugins: TablePlugins) -> None:
        self.config = config
        self.plugins = plugins
        self.game = plugins.game
        self.limits = self.game.limits
        self._views = Views(self.game.new_view())
        self.view = self._views.public
        self.seats: dict[int, Seat] = {}
        self.people: dict[str, Seat] = {}
        self.boxes = Boxes(config.game.max_players)
        self.broadcast = Broadcast()
        # The one connection that may act for each account here.
        self.controllers: dict[str, Connection] = {}
        self.taking_bets = False
        self.deadline: float | None = None

    def publish(self, told: Sequence[Told]) -> None:
        """Tell the views, the clients and the listening plugins what each of them may see."""
        # A shoe's proof would show an entrant cards that are still to be played for.
        if not self.config.tournament:
            told = self.game.before_telling(told)
        self._views.apply(told)
        for each in told:
            reader = self.seat_at(each.seat).account_id if isinstance(each, Secret) else None
            self.broadcast.tell(each, reader)
        for seat in self.seats.values():
            if seat.bot:
                seat.bot.observe(told, seat.number)
        if self.plugins.advisor:
            self.plugins.advisor.observe(told, None)

    def view_of(self, seat: int | None) -> TableState:
        """The table as a seat knows it, or with `None` as a spectator does."""
        return self._views.of(seat)

    def place_bet(self, seat: Seat, bet: Bet | None, more_boxes: Sequence[Bet] = ()) -> None:
        """Take a person's checked bet; `None` sits out. The clock starts once a deal is due."""
        self.set_away(seat, False)
        seat.bet, seat.sits_out = bet, bet is None
        if self.deadline is None and self.has_enough_bets():
            self.start_clock(self.config.bet_seconds)
        chips, side_bets = (bet.chips, dict(bet.side_bets)) if bet else (0, {})
        # The seat's own bet comes last, so that a client which waits for it has heard them all.
        boxes = self.boxes.place(self.view.seat(seat.number), more_boxes, self.seats)
        self.publish([*boxes, BetPlaced(seat.number, chips, side_bets, self.seconds_left())])

    def place_standing_bet(self, seat: Seat) -> None:
        """Deal a person in with the stack that they have kept, and any top-up, if they are here."""
        is_here = seat.account_id in self.controllers and not self.is_away(seat)
        if not (self.taking_bets and is_here) or seat.sits_out:
            return
        kept = seat.bet or self.game.standing_bet(seat.number)
        wanted = min(seat.tops_up_to, self.balance_cents(seat) // CENTS)
        chips = max(kept.chips if kept else 0, wanted if wanted >= self.limits.min_bet else 0)
        if chips and not (seat.bet and seat.bet.chips == chips):
            self.place_bet(seat, Bet(chips))

    def seat_at(self, place: int) -> Seat:
        """The seat that acts and pays for a place."""
        box = self.boxes.by_place.get(place)
        return self.seats[box.owner if box else place]

    def stakes(self) -> list[Stake]:
        """The bets that are down, in dealing order."""
        bets = {place: box.bet for place, box in self.boxes.by_place.items()}
        bets |= {number: seat.bet for number, seat in self.seats.items() if seat.bet}
        stakes = [
            self.game.stake(place, bets[place], self.balance_cents(self.seat_at(place)))
            for place in sorted(bets)
        ]
        for owner in {box.owner for box in self.boxes.by_place.values()}:
            self.game.share_bankroll([s for s in stakes if self.seat_at(s.seat).number == owner])
        return stakes

    def has_enough_bets(self) -> bool:
        """Whether a person has bet, and with the table's bots there are enough players."""
        bets = sum(seat.bet is not None for seat in self.people.values())
        return bets > 0 and bets + len(self.plugins.bots) >= self.config.game.min_players

    def is_away(self, seat: Seat) -> bool:
        return bool(self.view.seat(seat.number).away)

    def set_away(self, seat: Seat, away: bool, *, asked: bool = False) -> None:
        """Stop or start waiting for a person's bets. One who `asked` always gets an answer."""
        seat.asked_to_be_away = away and asked
        if asked or away != self.is_away(seat):
            self.publish([AwaySet(seat.number, away)])

    def awaited(self) -> list[Seat]:
        """The people whose bets the deal still waits for."""
        return [s for s in self.people.values() if not (s.bet or s.sits_out or self.is_away(s))]

    def betting_for(self, seat: int, random: Random) -> object:
        """The chance to bet, as a bot in the seat gets it."""
        return self.game.betting(self.view_of(seat), seat, random)

    def turn_for(self, seat: int, random: Random) -> object:
        """The seat's open decision, as a bot or an advisor gets it."""
        return self.game.turn(self.view_of(seat), random)

    def start_clock(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds

    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(round(self.deadline - time.monotonic(), 3), 0)

    def balance_cents(self, seat: Seat) -> int:
        return int(self.view.seat(seat.number).balance_cents)

    def listing(self) -> dict[str, Any]:
        """The table as the lobby lists it: the keys of a `Listing`, and then the game's own."""
        config, plugins = self.config, self.plugins
        return {
            "id": config.id,
            "name": config.name,
            "game": config.game.name,
            "private": config.private,
            "tournament": config.tournament,
            "min_bet": self.limits.min_bet,
            "max_bet": self.limits.max_bet,
            "bots": [bot.name for bot in plugins.bots],
            "advisor": plugins.advisor.name if plugins.advisor else None,
            "bet_seconds": float(config.bet_seconds),
            "turn_seconds": float(config.turn_seconds),
            "pace": float(config.pace),
            "seats": config.game.max_players,
            "free_seats": self.free_seats,
            "players": len(self.people),
            **config.game.describe(),
            **self.game.describe(self.view),
        }

    @property
    def free_seats(self) -> int:
        return self.config.game.max_players - len(self.plugins.bots) - len(self.people)

    def snapshot(self, you: Player | None) -> TableSnapshot:
        seat = self.people.get(you.player_id) if you else None
        if you and seat:
            you = replace(you, balance_cents=self.balance_cents(seat))
        left, number = self.seconds_left(), seat.number if seat else None
        view: Any = self.view_of(number)
        if view.turn:
            view = replace(view, turn=replace(view.turn, seconds_left=left))
        state = view.for_snapshot()
        return TableSnapshot(self.broadcast.seq, self.listing(), state, left, you, number)
