"""What a connection to any game's table does: it follows the table, sits, bets and leaves."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from charlie.core import events as ev
from charlie.core.contract import DEFAULT_GAME
from charlie.core.money import Bet
from charlie.core.scalars import plain
from charlie.core.view import SeatState, TableState
from charlie.protocol import commands
from charlie.protocol.frames import FrameReader
from charlie.protocol.messages import Error, TableSnapshot
from charlie_client.errors import ClientError, refusal
from charlie_client.link import Address, Disconnected, Heard, Link

_LEAVE_SECONDS = 2

Info = TypeVar("Info")
View = TypeVar("View", bound=TableState)
Seat = TypeVar("Seat", bound=SeatState)


@dataclass(slots=True)
class YourBet:
    """Betting is open: answer with `bet` or `sit_out`."""


@dataclass(slots=True)
class YourTurn:
    """Answer with `play` and one of `actions`."""

    actions: tuple[Any, ...]


Update = Heard | Disconnected | YourBet | YourTurn


class Connection(ABC, Generic[Info, View, Seat]):
    """Iterate over it for updates; `view` and `seat` stand as of the last one.

    A command waits for the house to accept it. If the connection drops first it returns `False`,
    and `YourBet` or `YourTurn` comes again if the house is still waiting.
    """

    info: Info

    def __init__(self, address: Address, view: View) -> None:
        self.view = view
        self.seat: int | None = None
        self._link = Link(address, self._read_frame)
        # Until a snapshot names the game, only a refusal can come.
        self._read: Callable[[Any], list[Heard]] = FrameReader([Error]).read_items
        self._opening: Update | None = None
        self._visit = 0
        # Until it is entered nothing reads the socket, so a command would wait for ever.
        self._link.failure = ClientError("open the table first: `async with client.table(...)`")
        self._prompted = False

    async def __aenter__(self) -> Self:
        self._link.failure = None
        self._running = asyncio.create_task(self._link.run())
        try:
            self._opening = await anext(self)
        except BaseException:
            self._running.cancel()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            with suppress(ClientError, TimeoutError):
                async with asyncio.timeout(_LEAVE_SECONDS):
                    await self.leave()
        finally:
            self._running.cancel()
            await asyncio.wait([self._running])

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        if opening := self._opening:
            self._opening = None
            return opening
        # A prompt waits for the backlog, which may show that its moment has passed.
        if self._link.inbox.empty():
            if self._link.failure:
                raise self._link.failure
            if not self._prompted and (prompt := self._prompt()):
                self._prompted = True
                return prompt
        update = await self._link.inbox.get()
        if isinstance(update, Exception):
            raise update
        self._apply(update)
        return update

    @property
    def mine(self) -> Seat | None:
        """The player's own seat in `view`."""
        return None if self.seat is None else self.view.seat(self.seat)

    @property
    def my_boxes(self) -> list[Seat]:
        """The player's seat and further boxes in `view`, in dealing order."""
        return [each for each in self.view.seats if self.view.owner_of(each.seat) == self.seat]

    async def sit(self) -> None:
        """Take a seat and keep it: here, or at a table like this one if it is full."""
        link = self._link
        link.wants_seat = True
        try:
            while link.seat is None:
                await link.ask(commands.Sit(), lambda _: link.seat is not None)
        except ClientError:
            link.wants_seat = False
            raise

    async def leave(self) -> None:
        """Give up the seat. Hands in play stand, and are settled first."""
        link = self._link
        link.wants_seat = False
        if link.seat is not None:
            await link.ask(commands.Leave(), lambda _: link.seat is None)

    async def bet(
        self,
        chips: int,
        side_bets: Mapping[str, int] | None = None,
        *,
        more_boxes: Iterable[Bet | int] = (),
    ) -> bool:
        """Bet on the seat, and on a free place for each of `more_boxes`."""

        def fields(bet: Bet | int) -> dict[str, Any]:
            bet = bet if isinstance(bet, Bet) else Bet(bet)
            sides = {name: plain(side) for name, side in bet.side_bets.items()}
            return {"chips": plain(bet.chips), "side_bets": sides}

        try:
            more = [commands.BoxBet(**fields(bet)) for bet in more_boxes]
            command = commands.PlaceBet(**fields(Bet(chips, side_bets or {})), more_boxes=more)
        except ValueError:
            raise refusal("bad_bet", "bets are whole numbers of chips") from None
        return bool(await self._ask(command, self._is_my_bet))

    async def sit_out(self) -> bool:
        return bool(await self._ask(commands.SitOut(), self._is_my_bet))

    @abstractmethod
    async def play(self, action: Any, /) -> bool:
        """Answer the open turn."""

    @abstractmethod
    def _reader_for(self, game: str) -> Callable[[Any], list[Heard]]:
        """What reads this game's frames. Raises `ClientError` if it is not for this connection."""

    def _read_frame(self, items: Any) -> list[Heard]:
        match items:
            case [{"type": "snapshot", "table": dict(table)}, *_]:
                self._read = self._reader_for(table.get("game", DEFAULT_GAME))
        return self._read(items)

    async def _ask(
        self, command: commands.Command, is_answer: Callable[[Heard], bool]
    ) -> Heard | None:
        # After a restart, a turn's number may belong to other cards.
        if self._visit != self._link.visit:
            return None
        return await self._link.ask(command, is_answer)

    def _is_my_bet(self, heard: Heard) -> bool:
        return isinstance(heard, ev.BetPlaced) and heard.seat == self._link.seat

    def _my_turn(self) -> Any:
        if self.view.turn is None or self.view.owner_of(self.view.turn.seat) != self.seat:
            raise refusal("not_your_turn", "it is not your turn")
        return self.view.turn

    def _prompt(self) -> YourBet | YourTurn | None:
        mine, turn = self.mine, self.view.turn
        if mine is None or mine.autoplay or self.view.paused:
            return None
        if turn and self.view.owner_of(turn.seat) == mine.seat:
            return YourTurn(turn.actions)
        return YourBet() if self.view.phase == "betting" and not mine.bet else None

    def _apply(self, update: Heard | Disconnected) -> None:
        if isinstance(update, ev.Event):
            self.view.apply(update)
        match update:
            case TableSnapshot():
                self.info, self.view, self.seat = update.table, deepcopy(update.state), update.seat
                self._visit += 1
                self._prompted = False
            case ev.Seated() if update.player_id == self._link.player_id:
                self.seat, self._prompted = update.seat, False
            case ev.Left() if update.seat == self.seat:
                self.seat = None
            case ev.Event() if isinstance(update, ev.BettingOpened) or update is self.view.turn:
                self._prompted = False
            case Disconnected():
                self._prompted = True
