"""A table's socket, kept open: it reconnects, sits again, and pairs answers with commands."""

import asyncio
import json
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from charlie.core import events as ev
from charlie.protocol import commands, messages
from charlie.protocol.messages import Error, Message
from charlie_client.errors import TRY_AGAIN, ClientError, TurnOver, Unreachable, refusal

_FIRST_PAUSE_SECONDS = 0.05
_LONGEST_PAUSE_SECONDS = 3.0
# A frozen house is noticed within two of these, and the time that closing takes.
_PING_SECONDS = 4
_SERVICE_RESTART, _TRY_AGAIN_LATER = 1012, 1013
_LOST = (OSError, WebSocketException)

Heard = ev.Event | Message


class Address(NamedTuple):
    """How to reach a table. `direct` goes round any proxy, and `patience` is in seconds."""

    base: str
    table_id: str
    token: str | None
    direct: bool
    patience: float


@dataclass(slots=True)
class Disconnected:
    """The connection dropped. A `Snapshot` follows once it is back."""


class _TurnedAway(ConnectionError):
    """The house is there, but cannot take this connection yet."""


def _is_temporary(error: Exception) -> bool:
    if isinstance(error, ConnectionClosed):
        return error.rcvd is not None and error.rcvd.code in (_SERVICE_RESTART, _TRY_AGAIN_LATER)
    if isinstance(error, InvalidStatus):
        return error.response.status_code in (429, 503)
    return isinstance(error, _TurnedAway)


@dataclass(slots=True)
class _Question:
    command: commands.Command
    is_answer: Callable[[Heard], bool]
    answer: asyncio.Future[Heard | None]


class Link:
    """A table's socket. `read` turns a parsed frame into the game's own events and messages.

    `run` fills `inbox`, so the house is read and pinged however slow the inbox's reader is.
    """

    def __init__(self, address: Address, read: Callable[[Any], list[Heard]]) -> None:
        self.inbox: asyncio.Queue[Heard | Disconnected | Exception] = asyncio.Queue()
        self.player_id: str | None = None
        self.seat: int | None = None
        self.wants_seat = False
        # Counts snapshots, to tell a command that was decided before the last one.
        self.visit = 0
        self.failure: Exception | None = None
        self._base, self._table_id, self._token, self._direct, self._patience = address
        self._read = read
        self._socket: ClientConnection | None = None
        self._question: _Question | None = None
        self._one_at_a_time = asyncio.Lock()

    async def run(self) -> None:
        try:
            await self._stay_connected()
        except Exception as error:
            self.failure = error
            self.inbox.put_nowait(error)
        finally:
            self.failure = self.failure or ClientError("the table connection is closed")
            self._answer(None)

    async def ask(
        self, command: commands.Command, is_answer: Callable[[Heard], bool]
    ) -> Heard | None:
        """The house's answer, or `None` if the connection dropped first."""
        async with self._one_at_a_time:
            pause, visit = _FIRST_PAUSE_SECONDS / 2, self.visit
            while isinstance(answer := await self._ask_once(command, is_answer), Error):
                if answer.code not in TRY_AGAIN:
                    raise refusal(answer.code, answer.message, answer.table_id)
                await asyncio.sleep(pause)
                pause = min(2 * pause, 1)
                if self.visit != visit and not isinstance(command, commands.Sit):
                    return None
            return answer

    async def _ask_once(
        self, command: commands.Command, is_answer: Callable[[Heard], bool]
    ) -> Heard | None:
        answer: asyncio.Future[Heard | None] = asyncio.get_running_loop().create_future()
        self._question = _Question(command, is_answer, answer)
        try:
            if self._socket and not self.failure:
                await self._socket.send(command.model_dump_json())
            elif self.failure or not isinstance(command, commands.Sit):
                self._answer(None)
            heard = await answer
        except _LOST:
            heard = None
        finally:
            self._question = None
        if self.failure and heard is None:
            raise self.failure
        return heard

    def _answer(self, heard: Heard | None) -> None:
        if self._question and not self._question.answer.done():
            self._question.answer.set_result(heard)

    async def _stay_connected(self) -> None:
        pause, lost_at = _FIRST_PAUSE_SECONDS, time.monotonic()
        house_is_there = False
        while True:
            table_id, visit, cause = self._table_id, self.visit, "it closed the connection"
            try:
                await self._listen()
            except _LOST as error:
                cause = str(error) or type(error).__name__
                house_is_there |= _is_temporary(error)
            self._socket = None
            # A wish to sit outlives the connection; the next one fulfils it.
            if self._question and not isinstance(self._question.command, commands.Sit):
                self._answer(None)
            if self.visit != visit:
                pause, lost_at = _FIRST_PAUSE_SECONDS, time.monotonic()
                if self._table_id == table_id:
                    self.inbox.put_nowait(Disconnected())
            elif not (self.visit or house_is_there) or time.monotonic() - lost_at > self._patience:
                raise Unreachable(f"cannot reach the table {table_id!r}: {cause}")
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    async def _listen(self) -> None:
        table_id = self._table_id
        url = f"{self._base}/{quote(table_id, safe='')}/ws"
        async with connect(
            url,
            proxy=None if self._direct else True,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
            close_timeout=2,
        ) as socket:
            await socket.send(commands.Hello(token=self._token).model_dump_json())
            async for frame in socket:
                try:
                    batch = self._read(json.loads(frame))
                except ValueError as error:
                    raise ClientError(f"cannot read what the house sent: {error}") from None
                for heard in batch:
                    if isinstance(heard, Error):
                        await self._refused(heard)
                    else:
                        await self._hear(heard, socket)
                if self._table_id != table_id:
                    return

    async def _hear(self, heard: Heard, socket: ClientConnection) -> None:
        match heard:
            case messages.Superseded():
                raise refusal("superseded", "this account connected to the table again elsewhere")
            case messages.TableSnapshot():
                self._socket, self.seat = socket, heard.seat
                self.player_id = heard.you.player_id if heard.you else None
                self.visit += 1
                if self.wants_seat and self.seat is None:
                    await socket.send(commands.Sit().model_dump_json())
            case ev.Seated() if heard.player_id == self.player_id:
                self.seat = heard.seat
            case ev.Left() if heard.player_id == self.player_id:
                self.seat = None
        self.inbox.put_nowait(heard)
        if self._question and self._question.is_answer(heard):
            self._answer(heard)

    async def _refused(self, error: Error) -> None:
        refused = refusal(error.code, error.message, error.table_id)
        asked = self._question.command if self._question else None
        if error.code == "table_full" and error.table_id:
            self._table_id = error.table_id
        elif error.code in TRY_AGAIN and not self._socket:
            raise _TurnedAway(error.message)
        elif error.code == "too_slow":
            pass  # The house closes the socket, and the next one resumes.
        elif not self._socket:
            raise refused
        elif isinstance(refused, TurnOver):
            # This may be a late word on a play that the clock has already answered.
            if isinstance(asked, commands.Answer | commands.Advise):
                self._answer(error)
        elif asked:
            self._answer(error)
        elif self.wants_seat and self.seat is None:
            if error.code not in TRY_AGAIN:
                raise refused
            await asyncio.sleep(0.5)
            await self._socket.send(commands.Sit().model_dump_json())
