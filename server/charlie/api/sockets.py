"""What holds for every websocket, whether it is served here or relayed."""

import socket
import struct
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import lru_cache
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from charlie.house.errors import Refused, error_message
from charlie.house.metrics import REFUSED
from charlie.house.rates import SocketCount
from charlie.protocol.frames import encode_message

SOCKET_GONE = (WebSocketDisconnect, RuntimeError, OSError)

WRITE_NOW = "charlie.write_now"

_TRY_AGAIN_LATER = 1013


async def serve_socket(
    app: ASGIApp, count: SocketCount, scope: Scope, receive: Receive, send: Send
) -> None:
    """Turn away a socket too many, and cut one that ends with output unread."""
    with ExitStack() as stack:
        try:
            stack.enter_context(count.holding((scope.get("client") or [""])[0]))
        except Refused as refusal:
            await _turn_away(WebSocket(scope, receive, send), refusal)
        else:
            stack.callback(_cut_if_stuck, receive)
            scope[WRITE_NOW] = _direct_writer(receive)
            await app(scope, receive, send)


async def _turn_away(client: WebSocket, refusal: Refused) -> None:
    REFUSED.labels(refusal.code).inc()
    with suppress(*SOCKET_GONE):
        # A browser cannot read a refused handshake, so the reason goes in a message.
        await client.accept()
        await client.send_text(encode_message(error_message(refusal)))
        await client.close(_TRY_AGAIN_LATER, refusal.code)


def _direct_writer(receive: Receive) -> Callable[[str], bool] | None:
    """Writes a text frame straight to uvicorn's transport, if this is the uvicorn that we know.

    A broadcast through ASGI wakes a task and passes six layers for each client, which is a
    quarter of a busy house's CPU time.
    """
    protocol: Any = getattr(receive, "__self__", None)
    if not all(hasattr(protocol, name) for name in ("conn", "transport", "close_sent")):
        return None
    conn, transport = protocol.conn, protocol.transport

    def write_now(text: str) -> bool:
        ready = conn.state is State.OPEN and not (protocol.close_sent or conn.extensions)
        if not ready or transport.is_closing() or transport.get_write_buffer_size():
            return False
        transport.write(_on_the_wire(text))
        return True

    return write_now


@lru_cache(maxsize=1)
def _on_the_wire(text: str) -> bytes:
    """Everyone at a table is sent the same frame, one after another."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


def _cut_if_stuck(receive: Receive) -> None:
    """Closing waits for the output to be read, which may be never.

    ASGI has no way to abort, so this reaches uvicorn's transport through its `receive` method.
    """
    transport = getattr(getattr(receive, "__self__", None), "transport", None)
    if transport and transport.get_write_buffer_size():
        with suppress(OSError), transport.get_extra_info("socket").dup() as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            line.shutdown(socket.SHUT_RDWR)
        transport.abort()
