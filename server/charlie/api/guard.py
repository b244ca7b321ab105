"""Checks on every request, before any route sees it."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from charlie.api.refusals import refusal

_DEFAULT_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        b"form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    # A private table's address is its invitation.
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    """Refuses foreign origins and large bodies, and adds the browser's security headers.

    CORS does not cover websockets, so the Origin check is done here for both.
    """

    def __init__(
        self, app: ASGIApp, origins: Collection[str], loopback_only: bool, body_bytes: int
    ) -> None:
        self._app = app
        self._origins = {origin.rstrip("/").lower() for origin in origins}
        self._loopback_only = loopback_only
        self._body_bytes = body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and self._is_foreign(Headers(scope=scope)):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                problem = "pages of another origin may not use this server"
                await refusal("foreign_origin", problem)(scope, receive, send)
        elif scope["type"] == "http":
            await self._serve_http(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _is_foreign(self, headers: Headers) -> bool:
        origin = headers.get("origin")
        if origin is None or origin.lower() in self._origins:
            return False
        try:
            parts = urlsplit(origin.lower())
        except ValueError:
            return True
        if parts.scheme not in ("http", "https") or parts.netloc != headers.get("host", "").lower():
            return True
        # A stranger's domain can be pointed at 127.0.0.1, and then its Origin matches its Host.
        return self._loopback_only and not is_loopback(parts.hostname or "")

    async def _serve_http(self, scope: Scope, receive: Receive, send: Send) -> None:
        body, more = b"", True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body, more = body + message.get("body", b""), message.get("more_body", False)
            if len(body) > self._body_bytes:
                problem = f"a request body may be at most {self._body_bytes} bytes"
                await refusal("too_large", problem)(scope, receive, send)
                return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = list(message.get("headers", []))
                own = {name for name, _ in headers}
                message["headers"] = headers + [h for h in _DEFAULT_HEADERS if h[0] not in own]
            await send(message)

        await self._app(scope, receive_again, send_with_headers)
