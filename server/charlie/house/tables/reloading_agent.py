"""A live table's bot or advisor under `charlie serve --reload`."""

from collections.abc import Callable
from typing import Any

from charlie.core.contract import Advised, Agent
from charlie.core.events import Event
from charlie.core.money import Bet
from charlie.plugin.recap import Recap
from charlie.plugin.reloading import Reloader


class ReloadingAgent(Agent):
    """Stands for the latest version of a plugin that worked.

    It never retires. While no version works it keeps its seat, bets `idle_bet` and is silent.
    """

    observes = True

    def __init__(
        self,
        agent: Agent | None,
        reloader: Reloader[Agent],
        idle_bet: Bet | None,
        on_idle: Callable[[], object],
    ) -> None:
        self._reloader = reloader
        self._idle_bet = idle_bet
        self._on_idle = on_idle
        self._recap = Recap()
        self._closed = False
        self._agent = agent

    def reload(self) -> None:
        """Take up an edit, if there is one. Call it between rounds."""
        if self._agent and self._agent.retired:
            self._on_idle()
            self._replace(None)
        if newer := self._reloader.newer(self._get_ready):
            self._replace(newer)
        if self._closed:  # The table closed while the new version was loading.
            self._replace(None)

    def prepare(self) -> None:
        if agent := self._working:
            agent.prepare()

    def observe(self, event: Event) -> None:
        self._recap.hear(event)
        if (agent := self._working) and agent.observes:
            agent.observe(event)

    def bet(self, betting: Any) -> Bet | None:
        return agent.bet(betting) if (agent := self._working) else self._idle_bet

    def move(self, turn: Any) -> object:
        return agent.move(turn) if (agent := self._working) else None

    def advise(self, turn: Any) -> Advised | None:
        return agent.advise(turn) if (agent := self._working) else None

    def close(self) -> None:
        self._closed = True
        self._replace(None)

    @property
    def _working(self) -> Agent | None:
        agent = self._agent
        return None if agent is None or agent.retired else agent

    def _get_ready(self, agent: Agent) -> None:
        try:
            agent.prepare()
            for event in self._recap.events if agent.observes else ():
                agent.observe(event)
        except BaseException:
            agent.close()
            raise

    def _replace(self, agent: Agent | None) -> None:
        old, self._agent = self._agent, agent
        if old:
            old.close()
