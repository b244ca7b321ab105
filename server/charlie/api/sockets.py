"""What holds for every websocket, whether it is served here or relayed."""

import socket
import struct
from contextlib import ExitStack, suppress

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from charlie.house.errors import Refused, error_message
from charlie.house.metrics import REFUSED
from charlie.house.rates import SocketCount
from charlie.protocol.frames import encode_message

SOCKET_GONE = (WebSocketDisconnect, RuntimeError, OSError)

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
            await app(scope, receive, send)


async def _turn_away(client: WebSocket, refusal: Refused) -> None:
    REFUSED.labels(refusal.code).inc()
    with suppress(*SOCKET_GONE):
        # A browser cannot read a refused handshake, so the reason goes in a message.
        await client.accept()
        await client.send_text(encode_message(error_message(refusal)))
        await client.close(_TRY_AGAIN_LATER, refusal.code)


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
