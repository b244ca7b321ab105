"""A connection to one table: what happens there, and what a seat can do."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Self

from charlie.blackjack.game import events as ev
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.view import SeatView, TableView
from charlie.blackjack.protocol.commands import Play
from charlie.blackjack.protocol.messages import AdviceGiven, Snapshot, TableInfo
from charlie.core.errors import brief
from charlie.core.scalars import plain
from charlie.protocol import commands
from charlie_client.errors import ClientError, refusal
from charlie_client.link import Disconnected, Heard, Link

__all__ = ["Disconnected", "TableConnection", "Update", "YourBet", "YourTurn"]

_LEAVE_SECONDS = 2


@dataclass(slots=True)
class YourBet:
    """Betting is open: answer with `bet` or `sit_out`."""


@dataclass(slots=True)
class YourTurn:
    """Answer with `play` and one of `actions`."""

    actions: tuple[Action, ...]


Update = Heard | Disconnected | YourBet | YourTurn


class TableConnection:
    """Iterate over it for updates; `view` and `seat` stand as of the last one.

    A command waits for the house to accept it. If the connection drops first it returns `False`,
    and `YourBet` or `YourTurn` comes again if the house is still waiting.
    """

    info: TableInfo

    def __init__(
        self, base: str, table_id: str, token: str | None, direct: bool, patience: float
    ) -> None:
        self.view = TableView()
        self.seat: int | None = None
        self._link = Link(base, table_id, token, direct, patience)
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
    def mine(self) -> SeatView | None:
        """The player's own seat in `view`."""
        return None if self.seat is None else self.view.seat(self.seat)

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

    async def bet(self, chips: int, side_bets: Mapping[str, int] | None = None) -> bool:
        try:
            sides = {name: plain(side) for name, side in (side_bets or {}).items()}
            command = commands.PlaceBet(chips=plain(chips), side_bets=sides)
        except ValueError:
            raise refusal("bad_bet", "bets are whole numbers of chips") from None
        return bool(await self._ask(command, self._is_my_bet))

    async def sit_out(self) -> bool:
        return bool(await self._ask(commands.SitOut(), self._is_my_bet))

    async def play(self, action: Action | str) -> bool:
        turn = self._my_turn()
        if action not in turn.actions:
            offered = ", ".join(turn.actions)
            raise refusal("illegal_action", f"{brief(str(action))} is not among {offered}")
        command = Play(hand_id=turn.hand_id, turn=turn.turn, action=Action(action))

        def is_answer(heard: Heard) -> bool:
            # A round's last play may be announced with its results, which a pause holds back.
            played = isinstance(heard, ev.Played) and heard.turn == turn.turn
            return played or isinstance(heard, ev.Paused)

        return bool(await self._ask(command, is_answer))

    async def advise(self, *, prices: bool = False) -> AdviceGiven | None:
        """The table's advice on the open turn; `None` if the turn or the connection ends first."""
        command = commands.Advise(hand_id=self._my_turn().hand_id, prices=prices)
        answer = await self._ask(
            command, lambda h: isinstance(h, AdviceGiven | ev.Played | ev.Paused)
        )
        return answer if isinstance(answer, AdviceGiven) else None

    async def _ask(
        self, command: commands.Command, is_answer: Callable[[Heard], bool]
    ) -> Heard | None:
        # After a restart, a turn's number may belong to other cards.
        if self._visit != self._link.visit:
            return None
        return await self._link.ask(command, is_answer)

    def _is_my_bet(self, heard: Heard) -> bool:
        return isinstance(heard, ev.BetPlaced) and heard.seat == self._link.seat

    def _my_turn(self) -> ev.TurnOffered:
        if self.view.turn is None or self.view.turn.seat != self.seat:
            raise refusal("not_your_turn", "it is not your turn")
        return self.view.turn

    def _prompt(self) -> YourBet | YourTurn | None:
        mine, turn = self.mine, self.view.turn
        if mine is None or mine.autoplay or self.view.paused:
            return None
        if turn and turn.seat == mine.seat:
            return YourTurn(turn.actions)
        return YourBet() if self.view.phase == "betting" and not mine.bet else None

    def _apply(self, update: Heard | Disconnected) -> None:
        if isinstance(update, ev.Event):
            self.view.apply(update)
        match update:
            case Snapshot():
                self.info, self.view, self.seat = update.table, deepcopy(update.state), update.seat
                self._visit += 1
                self._prompted = False
            case ev.Seated() if update.player_id == self._link.player_id:
                self.seat, self._prompted = update.seat, False
            case ev.Left() if update.seat == self.seat:
                self.seat = None
            case ev.BettingOpened() | ev.TurnOffered():
                self._prompted = False
            case Disconnected():
                self._prompted = True
