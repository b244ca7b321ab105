"""The limit on open websockets, whether they are served here or relayed."""

from contextlib import ExitStack, suppress

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from charlie.house.accounts.rates import SocketCount
from charlie.house.errors import Refused, error_message
from charlie.house.metrics import REFUSED
from charlie.protocol.frames import encode_message

SOCKET_GONE = (WebSocketDisconnect, RuntimeError, OSError)
# The key in a socket's scope of its ASGI `send`, before the framework has wrapped that in layers.
SERVERS_SEND = "charlie.send"

_TRY_AGAIN_LATER = 1013


async def serve_socket(
    app: ASGIApp, count: SocketCount, scope: Scope, receive: Receive, send: Send
) -> None:
    """Pass a websocket to `app`, or refuse it if too many are open."""
    with ExitStack() as stack:
        try:
            stack.enter_context(count.holding((scope.get("client") or [""])[0]))
        except Refused as refusal:
            await _turn_away(WebSocket(scope, receive, send), refusal)
        else:
            scope[SERVERS_SEND] = send
            await app(scope, receive, send)


async def _turn_away(client: WebSocket, refusal: Refused) -> None:
    REFUSED.labels(refusal.code).inc()
    with suppress(*SOCKET_GONE):
        # A browser cannot read a refused handshake, so the reason goes in a message.
        await client.accept()
        await client.send_text(encode_message(error_message(refusal)))
        await client.close(_TRY_AGAIN_LATER, refusal.code)
