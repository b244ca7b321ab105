"""Running the house on uvicorn."""

import asyncio
import gc
import logging
import re
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress

import uvicorn
from starlette.types import ASGIApp

from charlie.api.app import create_app
from charlie.api.guard import is_loopback
from charlie.core.errors import CharlieError
from charlie.house.house import House
from charlie.house.settings import Config
from charlie.plugin.registry import Registry
from charlie.store.database import Database
from charlie.store.engine import reserved
from charlie.store.location import database_url

log = logging.getLogger(__name__)

# Up to this size an oversized message gets an error; beyond it the socket closes with code 1009.
_LARGEST_FRAME = 1 << 20
_FINAL_SEND_SECONDS = 0.05
_UNREAD_SECONDS = 15
# With the default of 700, rounds in progress are scanned over and over: a quarter of the CPU.
_YOUNG_OBJECTS = 50_000
# A commit waits for the GIL several times, and by default for 5 ms each when the loop is busy.
_GIL_SECONDS = 0.001


def listen(host: str, port: int) -> socket.socket:
    """Open a listening socket. On Linux, a client that takes no data for long is disconnected."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CharlieError(f"cannot listen on {host} port {port}: {cause}") from None
    # Closing a connection waits until its output is read, which may be never, and ASGI has no way
    # to abort one. With this option, which accepted sockets inherit, the kernel ends it.
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_SECONDS * 1000)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class ReopeningServer(uvicorn.Server):
    """A server that listens again if its listener is closed under it.

    On Windows, asyncio closes the listener after one failed accept, as when a client resets its
    connection early (CPython issue 93821). The selector loop does not, but takes only 512 sockets.
    """

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        assert sockets is not None
        [self._listener] = sockets
        self._address = self._listener.getsockname()[:2]
        await super().startup(sockets)

    async def on_tick(self, counter: int) -> bool:
        if self._listener.fileno() == -1:
            # If the port is not free yet, the next tick tries again.
            with suppress(CharlieError):
                await self.startup([listen(*self._address)])
        return await super().on_tick(counter)


def uvicorn_server(app: ASGIApp) -> uvicorn.Server:
    """A server for `app`. It waits only briefly at shutdown, since a client may never read."""
    settings = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=_LARGEST_FRAME,
        lifespan="off",
        log_config=None,
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    return ReopeningServer(settings)


def serve(
    config: Config,
    host: str,
    port: int,
    location: str | None,
    on_ready: Callable[[str], object],
    advertised: str | None = None,
    *,
    reload: bool = False,
) -> None:
    """Run until SIGINT or SIGTERM. `on_ready` gets the URL once the tables are open."""
    registry = Registry.discover()
    registry.reloads = reload
    for broken in registry.broken:
        log.warning("the plugin %r is broken: %s", broken.name, broken.reason)
    with (
        reserved(database_url(location)),
        listen(host, port) as listener,
        closing(Database(location)) as database,
    ):
        house = House(config, registry, database, _address_for_nodes(listener, advertised))
        app = create_app(house, loopback_only=is_loopback(listener.getsockname()[0]))
        server = _HouseServer(uvicorn_server(app).config, house)
        # uvicorn raises the signal again when it is done, which must not skip the closing.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)

        async def run() -> None:
            try:
                await house.open()
                # What start-up made lives for ever, and scanning it would stall every table.
                gc.freeze()
                gc.set_threshold(_YOUNG_OBJECTS)
                sys.setswitchinterval(_GIL_SECONDS)
                on_ready(url_of(listener))
                await server.serve([listener])
            finally:
                await house.close()

        # A runner's own closing would wait for threads that a hung database holds.
        runner = asyncio.Runner(loop_factory=server.config.get_loop_factory())
        runner.run(run())


class _HouseServer(ReopeningServer):
    def __init__(self, config: uvicorn.Config, house: House) -> None:
        super().__init__(config)
        self._house = house

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Close the tables first, while their clients can still be told.

        The rest of the house stays open for the requests in flight.
        """
        await self._house.tables.close()
        await self._house.membership.leave()
        await asyncio.sleep(_FINAL_SEND_SECONDS)
        await super().shutdown(sockets)
        # The requests that uvicorn has just cancelled still have to send their refusals.
        await asyncio.sleep(_FINAL_SEND_SECONDS)


def _address_for_nodes(listener: socket.socket, advertised: str | None) -> str:
    if advertised is not None:
        if not re.fullmatch(r"https?://[^/\s]+/?", advertised):
            raise CharlieError(f"--advertise takes a URL like http://HOST:PORT, not {advertised!r}")
        return advertised.rstrip("/")
    host, port = listener.getsockname()[:2]
    return (
        f"http://{socket.gethostname()}:{port}" if host in ("0.0.0.0", "::") else url_of(listener)
    )
