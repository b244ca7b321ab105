"""A table's websocket, which passes commands to the Dealer and sends the client's outbox."""

import asyncio
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, WebSocket

from charlie.api.dependencies import TheHouse
from charlie.api.sockets import SERVERS_SEND, SOCKET_GONE
from charlie.house.accounts.rates import RateLimit, SolverBudget
from charlie.house.accounts.sessions import Watch
from charlie.house.errors import REFUSALS, Refused, error_message
from charlie.house.house import House
from charlie.house.metrics import REFUSED
from charlie.house.tables.connection import Connection
from charlie.house.tables.dealer import Dealer
from charlie.protocol.commands import (
    Advise,
    BadMessage,
    Command,
    Hello,
    Ping,
    SetAutoplay,
    Sit,
    commands_with,
    parse_command,
)
from charlie.protocol.frames import encode_message
from charlie.protocol.messages import Pong
from charlie.protocol.nesting import nesting_problem

router = APIRouter()

_HELLO_SECONDS = 10
_CLOSE_SECONDS = 2
_FLOOD_SECONDS = 10
_BUSY_INBOX = 32
# An entrant's bot waits for nobody, so it may send this many times the usual rate.
_ENTRANTS_RATE = 10
_POLICY_VIOLATION = 1008
_SERVICE_RESTART = 1012


@router.websocket("/tables/{table_id}/ws")
async def table_socket(socket: WebSocket, house: TheHouse, table_id: str) -> None:
    await socket.accept()
    with suppress(*SOCKET_GONE, TimeoutError):
        try:
            await _Visit(socket, house, await house.tables.dealer(table_id)).run()
        except REFUSALS as refusal:
            REFUSED.labels(refusal.code).inc()
            # A client that has stopped reading would block this for ever.
            async with asyncio.timeout(_CLOSE_SECONDS):
                await socket.send_text(encode_message(error_message(refusal)))
                await socket.close(_POLICY_VIOLATION, refusal.code)


class _Visit:
    """One client's connection to one table. A refusal raised from `run` ends it."""

    def __init__(self, socket: WebSocket, house: House, dealer: Dealer) -> None:
        limits = house.config.limits
        self._socket = socket
        self._house = house
        self._dealer = dealer
        self._commands = commands_with(dealer.table.config.game.commands)
        scale = _ENTRANTS_RATE if dealer.table.config.tournament else 1
        self._rate = RateLimit(limits.messages_per_second * scale, 1)
        self._flood = RateLimit(limits.flood_messages, _FLOOD_SECONDS)
        self._watch = Watch(self._end)
        self._message_bytes = limits.message_bytes
        self._send = socket.scope[SERVERS_SEND]
        self._connection = Connection(limits.outbox_bytes, self._drop, self._write, house.sender)
        self._deadline = asyncio.timeout(_HELLO_SECONDS)
        self._greeted = False
        self._ending: Refused | None = None
        self._over = False

    async def run(self) -> None:
        try:
            async with self._deadline:
                # On a task of its own, a frame does not resume every middleware above this.
                await asyncio.create_task(self._read())
        except TimeoutError:
            if not self._ending:
                raise BadMessage(f"no hello came within {_HELLO_SECONDS} seconds") from None
        finally:
            self._over = True
            self._house.sign_in.sessions.forget(self._watch)
            self._dealer.inbox.post(partial(self._dealer.seating.disconnect, self._connection))
        if self._ending:
            raise self._ending

    def _drop(self) -> None:
        self._end(Refused("too_slow", "messages were not read fast enough"))

    def _end(self, refusal: Refused) -> None:
        """End the visit from outside `run`, wherever that is waiting."""
        if not self._over and not self._deadline.expired():
            self._over, self._ending = True, refusal
            self._deadline.reschedule(0)

    async def _write(self, frame: str | None) -> None:
        if self._over:
            return
        try:
            if frame is None:
                await self._socket.close(_SERVICE_RESTART)
            else:
                await self._send({"type": "websocket.send", "text": frame})
        except SOCKET_GONE:
            pass  # The reader hears of it too, and ends the visit.

    async def _read(self) -> None:
        inbox = self._dealer.inbox
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            if self._over:
                return
            self._watch.used = True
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
            if not self._flood.allows():
                self._end(Refused("rate_limited", "far too many messages; the socket is closed"))
            raise Refused("rate_limited", "too many messages a second; this one was ignored")
        if text is None:
            raise BadMessage("frames must be JSON text, not binary")
        if len(text) > self._message_bytes or len(text.encode()) > self._message_bytes:
            raise BadMessage(f"the message is too large: at most {self._message_bytes} bytes")
        try:
            return parse_command(text, self._commands)
        except REFUSALS:
            # No command is deep and the parser is bounded, so only a failure needs this look.
            if problem := nesting_problem(text, self._house.config.limits.json_depth):
                raise BadMessage(problem) from None
            raise

    async def _handle(self, command: Command) -> Hello | None:
        """Pass a command on. The opening hello is returned, because its failure ends the visit."""
        dealer = self._dealer
        if isinstance(command, Hello):
            if self._greeted:
                raise BadMessage("hello is sent once; reconnect for a new snapshot")
            return command
        if not self._greeted:
            raise BadMessage("the first message must be hello")
        if isinstance(command, Ping):
            dealer.inbox.post(partial(self._connection.send, Pong()))
        elif isinstance(command, Sit):
            await self._house.sit(dealer, self._connection)
        elif isinstance(command, SetAutoplay):
            await self._house.set_autoplay(dealer, self._connection, command.bot)
        else:
            if isinstance(command, Advise) and self._connection.account_id:
                self._house.sign_in.solver.spend(self._connection.account_id, SolverBudget.ADVICE)
            dealer.inbox.post(partial(dealer.orders.take, self._connection, command))
        return None

    async def _greet(self, hello: Hello) -> None:
        you = None
        if hello.token is not None:
            account = await self._house.sign_in.sessions.watch(self._watch, hello.token)
            you = await self._house.player_anywhere(account)
            self._connection.account_id = you.player_id
        self._dealer.check_visitor(self._connection.account_id)
        self._greeted = True
        if not self._over:
            self._deadline.reschedule(None)
        self._dealer.inbox.post(partial(self._dealer.seating.join, self._connection, you))
