"""Bots and advisors at a live table, where a fault costs the plugin its say and harms nobody."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeVar

from charlie.core.contract import Advised, Agent
from charlie.core.events import Told, seen_by
from charlie.core.money import Bet
from charlie.house.settings import TableConfig
from charlie.house.tables.reloading_agent import ReloadingAgent
from charlie.plugin.call_thread import CallThread

T = TypeVar("T")

_SECONDS_FOR_SET_UP = 60


class LiveAgent:
    """A bot or an advisor on a thread of its own. Its answer is `None` when it fails or is late."""

    def __init__(self, agent: Agent, role: str, name: str, table: TableConfig) -> None:
        self.name = name
        self.random = Random(secrets.randbits(64))
        self._agent = agent
        self._seconds = table.turn_seconds
        self._thread = CallThread(f"{role} {name!r} at table {table.id!r}")
        self._is_prepared = False
        # A guest game's bots may load a compiler, which a house that nobody plays it at can do
        # without. They can wait only if the first turn's clock would cover their set-up.
        if table.game.banked or agent.observes or table.turn_seconds < _SECONDS_FOR_SET_UP:
            self.prepare()

    def prepare(self) -> None:
        """Start its set-up, unless that has been done."""
        if not self._is_prepared:
            self._is_prepared = True
            self._thread.tell(self._agent.prepare)

    @property
    def retired(self) -> bool:
        return self._agent.retired

    def close(self) -> None:
        self._agent.close()

    async def reload(self) -> None:
        """Take up an edit to its file, if it is watched. Loading is not held to the turn's time."""
        if isinstance(self._agent, ReloadingAgent):
            self.prepare()
            await self._thread.call(self._agent.reload)

    def observe(self, told: Sequence[Told], seat: int | None) -> None:
        """Pass on what a seat may see, or with `None` what a spectator may."""
        if self._agent.observes:
            for each in told:
                self._thread.tell(partial(self._agent.observe, seen_by(seat, each)))

    async def bet(self, betting: object) -> Bet | None:
        return await self._ask(partial(self._agent.bet, betting))

    async def move(self, turn: object) -> object:
        return await self._ask(partial(self._agent.move, turn))

    async def advise(self, turn: object) -> Advised | None:
        return await self._ask(partial(self._agent.advise, turn))

    async def _ask(self, question: Callable[[], T]) -> T | None:
        self.prepare()
        return await self._thread.ask(question, self._seconds)
