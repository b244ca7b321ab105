"""A client as a Dealer sees it: an account, perhaps, and a bounded outbox."""

from collections.abc import Awaitable, Callable

from charlie.core.errors import CharlieError
from charlie.house.errors import Refused, error_message
from charlie.house.metrics import REFUSED
from charlie.house.tables.sender import Sender
from charlie.protocol.frames import encode_message
from charlie.protocol.messages import Message


class Connection:
    """A client's outbox. Sending never waits, and a client that lets the outbox fill is dropped.

    `write` sends a frame, and with `None` closes the socket; it does not raise. `catch_up` sends
    the table's pending events, so that a message for this client alone does not overtake them.
    """

    def __init__(
        self,
        outbox_bytes: int,
        drop: Callable[[], object],
        write: Callable[[str | None], Awaitable[None]],
        sender: Sender,
    ) -> None:
        self.account_id: str | None = None
        self.catch_up: Callable[[], object] | None = None
        self._room = outbox_bytes
        self._drop = drop
        self._write = write
        self._sender = sender
        self._hanging_up = self._sending = False
        self._frames: list[str] = []

    def send_frame(self, frame: str) -> None:
        if self._room < 0:
            return
        self._room -= len(frame)
        if self._room < 0:
            self._frames.clear()
            self._drop()
        else:
            self._frames.append(frame)
            self._wake()

    def send(self, message: Message) -> None:
        if self.catch_up:
            self.catch_up()
        self.send_frame(encode_message(message))

    def refuse(self, refusal: CharlieError | Refused) -> None:
        REFUSED.labels(refusal.code).inc()
        self.send(error_message(refusal))

    def hang_up(self) -> None:
        """End the connection once its outbox is sent, in a way that tells it to come back."""
        self._hanging_up = True
        self._wake()

    def _wake(self) -> None:
        if not self._sending:
            self._sending = True
            self._sender.add(self._send_outbox)

    async def _send_outbox(self) -> None:
        while frames := self._frames:
            self._frames = []
            # Each is a JSON array, and one send costs less than several.
            joined = frames[0] if len(frames) == 1 else f"[{','.join([f[1:-1] for f in frames])}]"
            self._room += sum(map(len, frames))
            await self._write(joined)
        if self._hanging_up:
            await self._write(None)
        else:
            self._sending = False
