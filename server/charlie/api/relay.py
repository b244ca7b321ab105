"""Passing a request or a socket on to the node that owns its table."""

import asyncio
from contextlib import suppress

import httpx
from fastapi import FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from starlette.requests import HTTPConnection
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from charlie.api.refusals import refusal
from charlie.house.membership import Elsewhere, Membership
from charlie.protocol.frames import encode_message
from charlie.protocol.messages import Error
from charlie.store.leases import Node

# A request that carries it is never passed on again, so nodes that disagree cannot loop.
RELAYED = "x-charlie-relayed"

_CONNECT_SECONDS = 2
_SEND_SECONDS = 10
_UNREACHABLE = "this table's node cannot be reached; try again shortly"
_SERVICE_RESTART, _TRY_AGAIN_LATER = 1012, 1013
_PASSED_ON_CODES = (1000, 1008, 1009, _TRY_AGAIN_LATER)
_GONE = (OSError, RuntimeError, WebSocketDisconnect, WebSocketException)


def relay_to_owners(app: FastAPI, membership: Membership) -> None:
    async def relay(client: HTTPConnection, elsewhere: Elsewhere) -> Response | None:
        if isinstance(client, Request):
            return await _forward(client, elsewhere.owner)
        assert isinstance(client, WebSocket)
        with suppress(*_GONE):
            await _relay_socket(client, elsewhere.owner, membership)
        return None

    app.exception_handler(Elsewhere)(relay)


async def _forward(request: Request, owner: Node) -> Response:
    """None of the requests that are about a table has a body."""
    headers = _headers(request) | {k: v for k, v in request.headers.items() if k == "authorization"}
    if RELAYED not in request.headers:
        with suppress(httpx.HTTPError):
            async with httpx.AsyncClient(
                trust_env=False, verify=owner.address.startswith("https")
            ) as http:
                answer = await http.request(request.method, _url(request, owner), headers=headers)
            return Response(
                answer.content, answer.status_code, media_type=answer.headers.get("content-type")
            )
    return refusal("unavailable", _UNREACHABLE)


async def _relay_socket(client: WebSocket, owner: Node, membership: Membership) -> None:
    upstream = None
    if RELAYED not in client.headers:
        with suppress(*_GONE):
            upstream = await connect(
                "ws" + _url(client, owner).removeprefix("http"),
                additional_headers=_headers(client),
                open_timeout=_CONNECT_SECONDS,
                ping_interval=None,
                compression=None,
                proxy=None,
            )
    if upstream is None:
        await client.send_text(encode_message(Error("unavailable", _UNREACHABLE)))
        await client.close(_TRY_AGAIN_LATER)
        return
    # A frozen owner closes nothing, so its lease is watched too.
    ends = (
        _pass_up(client, upstream),
        _pass_down(upstream, client),
        membership.wait_until_gone(owner),
    )
    tasks = [asyncio.create_task(end) for end in ends]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        code = upstream.close_code
        upstream.transport.abort()
        for task in tasks:
            task.cancel()
    async with asyncio.timeout(_CONNECT_SECONDS):
        await client.close(code if code in _PASSED_ON_CODES else _SERVICE_RESTART)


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


def _headers(client: HTTPConnection) -> dict[str, str]:
    return {RELAYED: "1"} | ({"x-forwarded-for": client.client.host} if client.client else {})
