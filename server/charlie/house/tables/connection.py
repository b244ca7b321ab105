"""A client as a Dealer sees it: an account, perhaps, and a bounded outbox."""

import asyncio
from collections.abc import Callable

from charlie.core.errors import CharlieError
from charlie.house.errors import Refused, error_message
from charlie.house.metrics import REFUSED
from charlie.protocol.frames import encode_message
from charlie.protocol.messages import Message


class Connection:
    """Sending never waits. A client that lets its outbox fill is dropped.

    `write_now` sends a frame and returns true if that needs no waiting. Other frames are for the
    task that awaits `next_frame`. `catch_up` sends the table's events that a message must not pass.
    """

    __slots__ = (
        "_drop",
        "_frames",
        "_hanging_up",
        "_room",
        "_waiter",
        "_write_now",
        "account_id",
        "catch_up",
    )

    def __init__(
        self,
        outbox_bytes: int,
        drop: Callable[[], object],
        write_now: Callable[[str], bool] | None = None,
    ) -> None:
        self.account_id: str | None = None
        self.catch_up: Callable[[], object] | None = None
        self._room = outbox_bytes
        self._drop = drop
        self._write_now = write_now
        self._hanging_up = False
        self._frames: list[str] = []
        # Set only while the outbox is empty and its task has nothing in hand.
        self._waiter: asyncio.Future[None] | None = None

    def send_frame(self, frame: str) -> None:
        if self._room < 0 or (self._waiter and self._write_now and self._write_now(frame)):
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

    async def next_frame(self) -> str | None:
        """`None` once it is to be hung up on."""
        while not self._frames:
            if self._hanging_up:
                return None
            self._waiter = asyncio.get_running_loop().create_future()
            try:
                await self._waiter
            finally:
                self._waiter = None
        frames, self._frames = self._frames, []
        self._room += sum(map(len, frames))
        # Each is a JSON array, and one send costs less than several.
        return frames[0] if len(frames) == 1 else f"[{','.join([each[1:-1] for each in frames])}]"

    def _wake(self) -> None:
        waiter, self._waiter = self._waiter, None
        if waiter and not waiter.done():
            waiter.set_result(None)
