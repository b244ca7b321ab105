"""Work that the house repeats for as long as it is open."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from charlie.store.errors import StoreUnavailable

log = logging.getLogger(__name__)


async def every(
    seconds: float, work: Callable[[], Awaitable[None]], *, at_once: bool = False
) -> None:
    """Repeat work at an interval until cancelled, even if an attempt fails."""
    await asyncio.sleep(0 if at_once else seconds)
    while True:
        try:
            with suppress(StoreUnavailable):  # It is logged where it happens.
                await work()
        except Exception:
            log.exception("the house's upkeep failed")
        await asyncio.sleep(seconds)
