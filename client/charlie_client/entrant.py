"""Playing an entry until its tournament ends."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from charlie.protocol.tournaments import TournamentStatus
from charlie_client.bot_seat import Summary
from charlie_client.client import Client
from charlie_client.errors import TRY_AGAIN, Refused, Unreachable

# Each waiting entrant asks for the standings less often in a larger field.
_ENTRANTS_A_SECOND = 40
_LEAST_SECONDS = 0.5


async def until_the_end(
    playing: Coroutine[Any, Any, object], client: Client, status: TournamentStatus, summary: Summary
) -> TournamentStatus:
    """Run `playing`, which keeps `summary` current, until the end or the entry's removal."""
    task = asyncio.create_task(playing)
    try:
        while not (status.finished or (status.entry and status.entry.removed)):
            before = summary.rounds
            seconds = _LEAST_SECONDS + len(status.standings) / _ENTRANTS_A_SECOND
            await asyncio.wait([task], timeout=seconds)
            if task.done():
                task.result()
                return await client.tournament(status.id)
            if summary.rounds == before:
                status = await _latest(client, status)
        return status
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _latest(client: Client, known: TournamentStatus) -> TournamentStatus:
    """The table's connection decides how long to wait for a house that is away."""
    try:
        return await client.tournament(known.id)
    except Unreachable:
        return known
    except Refused as refused:
        if refused.code in TRY_AGAIN:
            return known
        raise
