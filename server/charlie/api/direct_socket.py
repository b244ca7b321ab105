"""uvicorn's websocket, with a short way in and out for a table's frames.

Through ASGI, each frame in or out wakes a task and passes every middleware. The short way is
taken only when nothing is waiting on the long one, so order and back-pressure stay uvicorn's.
"""

import asyncio
import socket
import struct
from collections.abc import Callable
from contextlib import suppress

from starlette.types import Receive
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.protocol import State

_OPEN = State.OPEN
_WHOLE_TEXT = 0x81
_DRAIN_SECONDS = 1


class DirectSocket(WebSocketsSansIOProtocol):
    """`take_now` is offered each whole text frame, and returns true to keep it from ASGI."""

    take_now: Callable[[bytes], bool] | None = None

    @classmethod
    def behind(cls, receive: Receive) -> "DirectSocket | None":
        """The socket whose own ASGI `receive` this is."""
        owner = getattr(receive, "__self__", None)
        return owner if isinstance(owner, cls) else None

    def handle_text(self, event: Frame) -> None:
        take = self.take_now
        if not (take and event.fin and self.queue.empty() and take(bytes(event.data))):
            super().handle_text(event)

    def write_now(self, text: str) -> bool:
        """Send a text frame, unless the socket is closing or its client lags."""
        transport = self.transport
        if self.conn.state is not _OPEN or transport.get_write_buffer_size():
            return False
        if transport.is_closing():
            return False
        transport.write(_framed(text.encode()))
        return True

    def cut_if_stuck(self) -> None:
        """Closing waits for the output to be read, which may be never, and ASGI cannot abort."""
        # On Windows every write counts as unsent until the loop's next turn, so output that is
        # waiting now does not yet show that the client has stopped reading.
        if self.transport.get_write_buffer_size():
            asyncio.get_running_loop().call_later(_DRAIN_SECONDS, _reset_if_unread, self.transport)


def _reset_if_unread(transport: asyncio.Transport) -> None:
    if transport.get_write_buffer_size():
        with suppress(OSError), transport.get_extra_info("socket").dup() as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            line.shutdown(socket.SHUT_RDWR)
        transport.abort()


def _framed(payload: bytes) -> bytes:
    """An uncompressed frame, as any client takes it (RFC 6455, section 5.2)."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + payload
    if size < 1 << 16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + payload
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + payload
