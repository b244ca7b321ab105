"""Running the house on uvicorn."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable
from contextlib import closing

import uvicorn
from starlette.types import ASGIApp

from charlie.api.app import create_app
from charlie.api.guard import is_loopback
from charlie.game.errors import CharlieError
from charlie.house.house import House
from charlie.house.settings import Config
from charlie.plugin.registry import Registry
from charlie.store.database import Database

log = logging.getLogger(__name__)

# Up to this size an oversized message gets an error; beyond it the socket closes with code 1009.
_LARGEST_FRAME = 1 << 20


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CharlieError(f"cannot listen on {host} port {port}: {cause}") from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def uvicorn_server(app: ASGIApp) -> uvicorn.Server:
    settings = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=_LARGEST_FRAME,
        lifespan="off",
        log_config=None,
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(settings)


def serve(
    config: Config, host: str, port: int, location: str | None, on_ready: Callable[[str], object]
) -> None:
    """Run until SIGINT or SIGTERM. `on_ready` gets the URL once the tables are open."""
    registry = Registry.discover()
    for broken in registry.broken:
        log.warning("the plugin %r is broken: %s", broken.name, broken.reason)
    with listen(host, port) as listener, closing(Database(location)) as database:
        house = House(config, registry, database)
        server = uvicorn_server(
            create_app(house, loopback_only=is_loopback(listener.getsockname()[0]))
        )
        # uvicorn raises the signal again when it is done, which must not skip the closing.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)

        async def run() -> None:
            try:
                await house.open()
                on_ready(url_of(listener))
                await server.serve([listener])
            finally:
                await house.close()

        with asyncio.Runner(loop_factory=server.config.get_loop_factory()) as runner:
            runner.run(run())
