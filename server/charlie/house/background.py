"""The house's slow work, such as solving a game, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class BackgroundThread:
    """One thread, so that slow work takes at most one core from the tables."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "background")

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def start(self, work: Callable[[], object]) -> None:
        """Run work that nobody waits for."""
        self._thread.submit(work)
