"""Pricing every decision of a finished tournament, in the background."""

import asyncio
import json
import logging
from collections.abc import Sequence
from functools import partial

from charlie.core.contract import BaseGame, Grade
from charlie.house.background import BackgroundThread
from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.store import entrant_rounds, tournaments
from charlie.store.database import Database
from charlie.store.errors import StoreUnavailable
from charlie.store.tournaments import Entrant

log = logging.getLogger(__name__)

# Advice at the tables waits for the same thread, so it is given back often.
_ROUNDS_AT_A_TIME = 40


class Grader:
    """Each entrant's grade is stored as it is done, so a restart loses little work."""

    def __init__(self, database: Database, background: BackgroundThread) -> None:
        self._database = database
        self._background = background
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def start(self, tournament_id: str, game: BaseGame, entrants: Sequence[Entrant]) -> None:
        """Grade these entrants, unless their tournament is being graded already."""
        if entrants and tournament_id not in self._tasks:
            task = self._tasks[tournament_id] = asyncio.create_task(self._grade(game, entrants))
            task.add_done_callback(lambda _: self._tasks.pop(tournament_id))

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _grade(self, game: BaseGame, entrants: Sequence[Entrant]) -> None:
        try:
            for entrant in entrants:
                sums = await self._sums(game, entrant)
                await self._database.write(
                    partial(
                        tournaments.change_entrant,
                        table_id=entrant.table_id,
                        values={"graded": True, **sums},
                    )
                )
        except StoreUnavailable:
            pass  # The next look at the standings starts it again.

    async def _sums(self, game: BaseGame, entrant: Entrant) -> dict[str, int]:
        """The entrant's columns for its grade, which are none if the game gives no grades."""
        grades: list[Grade] = []
        for first in range(1, entrant.rounds + 1, _ROUNDS_AT_A_TIME):
            numbers = range(first, first + _ROUNDS_AT_A_TIME)
            records = await self._database.read(
                partial(entrant_rounds.records, table_id=entrant.table_id, numbers=numbers)
            )
            if not (more := await self._background.run(partial(_grades, game, records))):
                return {}
            grades += more
        if not grades:
            return {}
        return {
            "cost_cents": round(sum(each.cost_cents for each in grades)),
            "expected_cents": round(sum(each.expected_cents for each in grades)),
        }


def _grades(game: BaseGame, records: Sequence[str]) -> list[Grade]:
    try:
        return [grade for record in records if (grade := game.grade(json.loads(record)))]
    except PLUGIN_FAULTS:
        log.exception("a tournament's rounds cannot be graded")
        return []
