"""Running the lab on uvicorn."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable
from typing import Any

from charlie.api.server import ReopeningServer, listen, url_of, uvicorn_server
from charlie.lab.app import Benches, create_app

_SECONDS_TO_STOP = 2


def serve(port: int, on_ready: Callable[[str], object]) -> None:
    """Run on loopback until SIGINT or SIGTERM."""
    benches = Benches()
    with listen("127.0.0.1", port) as listener:
        server = _Server(uvicorn_server(create_app(benches)).config)
        # uvicorn raises the signal again when it is done, which must not skip stopping the jobs.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)
        on_ready(url_of(listener))
        asyncio.run(server.serve([listener]))
    benches.stop(wait=_SECONDS_TO_STOP)


class _Server(ReopeningServer):
    """Exits if stopping drags on: compiling cannot be interrupted, and nothing needs saving."""

    async def shutdown(self, *args: Any, **kwargs: Any) -> None:
        deadline = threading.Timer(_SECONDS_TO_STOP, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        await super().shutdown(*args, **kwargs)
