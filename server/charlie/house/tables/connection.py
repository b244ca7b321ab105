"""A client as a Dealer sees it: an account, perhaps, and a bounded outbox."""

import asyncio
from collections.abc import Callable

from charlie.core.errors import CharlieError
from charlie.house.errors import Refused, error_message
from charlie.house.metrics import REFUSED
from charlie.protocol.frames import encode_message
from charlie.protocol.messages import Message


class Connection:
    """A client's outbox. Sending never waits, and a client that lets the outbox fill is dropped.

    The socket's own task takes the frames with `next_frame`. `catch_up` sends the table's pending
    events, so that a message for this client alone does not overtake them.
    """

    def __init__(self, outbox_bytes: int, drop: Callable[[], object]) -> None:
        self.account_id: str | None = None
        self.catch_up: Callable[[], object] | None = None
        self._room = outbox_bytes
        self._drop = drop
        self._hanging_up = False
        self._frames: list[str] = []
        # The sending task waits on this. An `asyncio.Event` would cost each socket a deque.
        self._waiter: asyncio.Future[None] | None = None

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

    async def next_frame(self) -> str | None:
        """Wait for frames, and give them joined as one. After `hang_up`, the last is `None`."""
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
