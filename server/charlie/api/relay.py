"""Passing a request or a socket on to the node that owns its table."""

import asyncio
import logging
import secrets
from contextlib import suppress
from urllib.parse import quote

import httpx
from fastapi import FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from charlie.api.refusals import refusal
from charlie.house.accounts.rates import RateLimitByKey
from charlie.house.cluster.membership import Elsewhere, Membership
from charlie.house.metrics import REFUSED
from charlie.protocol.frames import encode_message
from charlie.protocol.messages import Error
from charlie.store.leases import Node

log = logging.getLogger(__name__)

# A request that carries it is never passed on again, so nodes that disagree cannot loop.
# It holds the id of the node that it is for, which only those who can read the database know.
RELAYED = "x-charlie-relayed"
_CLIENT = "x-forwarded-for"

_CONNECT_SECONDS = 2
_SEND_SECONDS = 10
# A chart may have to wait for the solver to compile.
_ANSWER_SECONDS = 60
_UNREACHABLE = "this table's node cannot be reached; try again shortly"
_SERVICE_RESTART, _TRY_AGAIN_LATER = 1012, 1013
_PASSED_ON_CODES = (1000, 1008, 1009, _TRY_AGAIN_LATER)
_GONE = (OSError, RuntimeError, WebSocketDisconnect, WebSocketException)
_warnings = RateLimitByKey(per_minute=1)


class RelayedClients:
    """Takes another node's word for a client's address, so that limits fall on the client."""

    def __init__(self, app: ASGIApp, node: Node) -> None:
        self._app = app
        self._node_id = node.id.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            headers = Headers(scope=scope)
            if secrets.compare_digest(headers.get(RELAYED, "").encode(), self._node_id):
                scope["client"] = (headers.get(_CLIENT, ""), 0)
        await self._app(scope, receive, send)


def relay_to_owners(app: FastAPI, membership: Membership) -> None:
    async def relay(client: HTTPConnection, elsewhere: Elsewhere) -> Response | None:
        if isinstance(client, Request):
            return await _forward(client, elsewhere.owner, membership)
        assert isinstance(client, WebSocket)
        with suppress(*_GONE):
            await _relay_socket(client, elsewhere.owner, membership)
        return None

    app.exception_handler(Elsewhere)(relay)


async def _forward(request: Request, owner: Node, membership: Membership) -> Response:
    if _may_pass_on(request, owner):
        asking = asyncio.create_task(_ask(request, owner))
        await _first_of(asking, asyncio.create_task(membership.wait_until_gone(owner)))
        if asking.done() and (answer := asking.result()):
            return answer
    return refusal("unavailable", _UNREACHABLE)


async def _ask(request: Request, owner: Node) -> Response | None:
    """None of the requests that are about a table has a body."""
    headers = [(name, value) for name, value in request.headers.raw if name == b"authorization"]
    try:
        async with httpx.AsyncClient(
            headers=_headers(request, owner),
            timeout=httpx.Timeout(_ANSWER_SECONDS, connect=_CONNECT_SECONDS),
            trust_env=False,
            verify=owner.address.startswith("https"),
        ) as http:
            answer = await http.request(request.method, _url(request, owner), headers=headers)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        _warn_of(owner, str(error) or type(error).__name__)
        return None
    return Response(
        answer.content, answer.status_code, media_type=answer.headers.get("content-type")
    )


async def _relay_socket(client: WebSocket, owner: Node, membership: Membership) -> None:
    upstream = await _connect(client, owner) if _may_pass_on(client, owner) else None
    if upstream is None:
        REFUSED.labels("unavailable").inc()
        await client.send_text(encode_message(Error("unavailable", _UNREACHABLE)))
        await client.close(_TRY_AGAIN_LATER, "unavailable")
        return
    # A frozen owner closes nothing, so its lease is watched too.
    ends = (
        _pass_up(client, upstream),
        _pass_down(upstream, client),
        membership.wait_until_gone(owner),
    )
    try:
        await _first_of(*map(asyncio.create_task, ends))
    finally:
        code, reason = upstream.close_code, upstream.close_reason
        upstream.transport.abort()
    async with asyncio.timeout(_CONNECT_SECONDS):
        await client.close(code if code in _PASSED_ON_CODES else _SERVICE_RESTART, reason)


async def _connect(client: WebSocket, owner: Node) -> ClientConnection | None:
    try:
        return await connect(
            "ws" + _url(client, owner).removeprefix("http"),
            additional_headers=_headers(client, owner),
            open_timeout=_CONNECT_SECONDS,
            ping_interval=None,
            compression=None,
            proxy=None,
            max_size=None,  # What the owner would send its own client must pass here too.
        )
    except (*_GONE, ValueError) as error:
        _warn_of(owner, str(error) or type(error).__name__)
        return None


async def _first_of(*tasks: asyncio.Task[object]) -> None:
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()


async def _pass_up(client: WebSocket, upstream: ClientConnection) -> None:
    with suppress(*_GONE):
        while (frame := await client.receive())["type"] == "websocket.receive":
            text = frame.get("text")
            # If the owner has closed, its last words are still on their way down.
            with suppress(WebSocketException):
                await upstream.send(frame["bytes"] if text is None else text)


async def _pass_down(upstream: ClientConnection, client: WebSocket) -> None:
    with suppress(*_GONE):
        async for frame in upstream:
            async with asyncio.timeout(_SEND_SECONDS):
                await client.send_text(str(frame))


def _url(client: HTTPConnection, owner: Node) -> str:
    return owner.address + bytes(client.scope["raw_path"]).decode("latin-1")


def _headers(client: HTTPConnection, owner: Node) -> dict[str, str]:
    host = client.client.host if client.client else ""
    return {RELAYED: owner.id, _CLIENT: quote(host, safe=":")}


def _may_pass_on(client: HTTPConnection, owner: Node) -> bool:
    if client.headers.get(RELAYED) == owner.id:
        _warn_of(owner, "that address leads to this node; give each node its own --advertise")
    return RELAYED not in client.headers


def _warn_of(owner: Node, cause: str) -> None:
    if _warnings.allows(owner.id):
        log.warning("cannot reach the node at %s: %s", owner.address, cause)
