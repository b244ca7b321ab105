"""Checks on every request, before any route sees it."""

import asyncio
import json
from collections.abc import Collection, Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from charlie.api.refusals import refusal
from charlie.api.sockets import serve_socket
from charlie.house.errors import Refused
from charlie.house.settings import Limits
from charlie.protocol.nesting import nesting_problem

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
    """Refuses foreign origins and large, slow or deep bodies, and adds security headers.

    CORS does not cover websockets, so the Origin check is done here for both. `larger_bodies`
    has the limits of the paths that take more than `body_bytes`.
    """

    def __init__(
        self,
        app: ASGIApp,
        origins: Collection[str],
        loopback_only: bool,
        body_bytes: int,
        larger_bodies: Mapping[str, int] | None = None,
    ) -> None:
        self._app = app
        self._origins = set(origins)
        self._loopback_only = loopback_only
        self._body_bytes = body_bytes
        self._larger_bodies = larger_bodies or {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and self._is_foreign(Headers(scope=scope)):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                problem = "pages of another origin may not use this server"
                await refusal("foreign_origin", problem)(scope, receive, send)
        elif scope["type"] == "http":
            await self._serve_until_shutdown(scope, receive, send)
        elif scope["type"] == "websocket" and hasattr(scope["app"].state, "sockets"):
            await serve_socket(self._app, scope["app"].state.sockets, scope, receive, send)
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

    async def _read_body(self, scope: Scope, receive: Receive) -> bytes | None:
        """`None` if the client went away. The house sets `limits`; the lab has none."""
        limits: Limits | None = getattr(scope["app"].state, "limits", None)
        declared = Headers(scope=scope).get("content-length", "")
        self._check_size(scope, float(declared) if declared.isdecimal() else 0)
        body, more = bytearray(), True
        try:
            async with asyncio.timeout(limits.body_seconds if limits else None):
                while more:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
                    self._check_size(scope, len(body))
        except TimeoutError:
            raise Refused("too_slow", "the request's body took too long to arrive") from None
        if body and limits:
            text = body.decode(json.detect_encoding(body), errors="replace")
            if problem := nesting_problem(text, limits.json_depth):
                raise Refused("bad_request", problem)
        return bytes(body)

    def _check_size(self, scope: Scope, size: float) -> None:
        most = max(self._body_bytes, self._larger_bodies.get(scope["path"], 0))
        if size > most:
            raise Refused("too_large", f"a request body may be at most {most} bytes")

    async def _serve_until_shutdown(self, scope: Scope, receive: Receive, send: Send) -> None:
        """uvicorn cancels a request that outlasts its shutdown, and would answer it with 500."""
        started = False

        async def send_and_note(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self._serve_http(scope, receive, send_and_note)
        except asyncio.CancelledError:
            # A response that has begun is left unfinished, so its client knows that it is cut.
            if not started:
                closing = refusal("unavailable", "the server is closing; try again shortly")
                await closing(scope, receive, send)

    async def _serve_http(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await self._read_body(scope, receive)
        except Refused as refused:
            response = refusal(refused.code, str(refused))
            if refused.code == "too_slow":
                response.headers["Connection"] = "close"
            await response(scope, receive, send)
            return
        if body is None:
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
