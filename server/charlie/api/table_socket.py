"""A table's websocket: frames in to the Dealer's inbox, and the outbox out."""

import asyncio
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from charlie.api.dependencies import TheHouse
from charlie.house.connection import Connection
from charlie.house.dealer import Dealer
from charlie.house.errors import REFUSALS, Refused, error_message
from charlie.house.house import House
from charlie.house.rates import RateLimit
from charlie.protocol.commands import BadMessage, Command, Hello, SetAutoplay, Sit, parse_command
from charlie.protocol.frames import encode_message

router = APIRouter()

_HELLO_SECONDS = 10
_CLOSE_SECONDS = 2
_BUSY_INBOX = 32
_POLICY_VIOLATION = 1008
_SERVICE_RESTART = 1012
_SOCKET_GONE = (WebSocketDisconnect, RuntimeError, OSError)


@router.websocket("/tables/{table_id}/ws")
async def table_socket(socket: WebSocket, house: TheHouse, table_id: str) -> None:
    await socket.accept()
    with suppress(*_SOCKET_GONE, TimeoutError):
        try:
            await _Visit(socket, house, await house.floor.dealer(table_id)).run()
        except REFUSALS as refusal:
            # A client that has stopped reading would block this for ever.
            async with asyncio.timeout(_CLOSE_SECONDS):
                await socket.send_text(encode_message(error_message(refusal)))
                await socket.close(_POLICY_VIOLATION, refusal.code)


class _Visit:
    """One client's stay at one table. A refusal raised from `run` ends it."""

    def __init__(self, socket: WebSocket, house: House, dealer: Dealer) -> None:
        limits = house.config.limits
        self._socket = socket
        self._house = house
        self._dealer = dealer
        self._rate = RateLimit(limits.messages_per_second, 1)
        self._message_bytes = limits.message_bytes
        self._connection = Connection(limits.outbox_bytes, self._drop)
        self._patience = asyncio.timeout(_HELLO_SECONDS)
        self._greeted = False
        self._dropped = False

    async def run(self) -> None:
        writer = asyncio.create_task(self._write())
        try:
            async with self._patience:
                await self._read()
        except TimeoutError:
            if self._dropped:
                raise Refused("too_slow", "messages were not read fast enough") from None
            raise BadMessage(f"no hello came within {_HELLO_SECONDS} seconds") from None
        finally:
            self._dropped = True
            writer.cancel()
            self._dealer.inbox.post(partial(self._dealer.seating.disconnect, self._connection))

    def _drop(self) -> None:
        if not self._dropped and not self._patience.expired():
            self._dropped = True
            self._patience.reschedule(0)

    async def _write(self) -> None:
        with suppress(*_SOCKET_GONE):
            while frame := await self._connection.next_frame():
                await self._socket.send_text(frame)
            await self._socket.close(_SERVICE_RESTART)

    async def _read(self) -> None:
        inbox = self._dealer.inbox
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            hello = None
            try:
                hello = await self._handle(self._parse(frame.get("text")))
            except REFUSALS as refusal:
                # Through the inbox, so that answers keep the order of their questions.
                inbox.post(partial(self._connection.refuse, refusal))
            if hello:
                await self._greet(hello)
            if len(inbox) > _BUSY_INBOX:
                await asyncio.sleep(0)

    def _parse(self, text: str | None) -> Command:
        if not self._rate.allows():
            raise Refused("rate_limited", "too many messages a second; this one was ignored")
        if text is None:
            raise BadMessage("frames must be JSON text, not binary")
        if len(text) > self._message_bytes or len(text.encode()) > self._message_bytes:
            raise BadMessage(f"the message is too large: at most {self._message_bytes} bytes")
        return parse_command(text)

    async def _handle(self, command: Command) -> Hello | None:
        """Pass a command on. The opening hello is returned, because its failure ends the visit."""
        dealer = self._dealer
        if isinstance(command, Hello):
            if self._greeted:
                raise BadMessage("hello is sent once; reconnect for a new snapshot")
            return command
        if not self._greeted:
            raise BadMessage("the first message must be hello")
        if isinstance(command, Sit):
            await self._house.sit(dealer, self._connection)
        elif isinstance(command, SetAutoplay):
            await self._house.set_autoplay(dealer, self._connection, command.bot)
        else:
            dealer.inbox.post(partial(dealer.orders.take, self._connection, command))
        return None

    async def _greet(self, hello: Hello) -> None:
        you = None
        if hello.token is not None:
            you = self._house.player(await self._house.reception.identify(hello.token))
            self._connection.account_id = you.player_id
        self._greeted = True
        if not self._dropped:
            self._patience.reschedule(None)
        self._dealer.inbox.post(partial(self._dealer.seating.join, self._connection, you))
