"""A guest game's bot in a worker: the steps that run there, and its stand-in here."""

from dataclasses import replace
from typing import Any

from charlie.core.bots import GameTurn
from charlie.core.events import Event
from charlie.core.match_table import MatchAgent, MatchBot, MatchGame
from charlie.core.moves import Move
from charlie.plugin.workers.host import Host
from charlie.plugin.workers.isolated import Isolated
from charlie.plugin.workers.supervisor import Worker


class GameBotHost(Host):
    """Its context is the game."""

    def move(self, key: int, turn: GameTurn) -> tuple[str, int | None]:
        turn.random = self.randoms[key]
        move = self.plugins[key].move(turn)
        return move.action, move.cents

    def _make(self) -> MatchBot:
        return MatchBot(self.context, super()._make())

    def _facts_of(self, plugin: MatchBot) -> dict[str, Any]:
        return {"observes": plugin.observes}

    def _prepare(self, plugin: MatchBot) -> None:
        plugin.prepare()


class IsolatedGameBot(Isolated, MatchAgent):
    """A guest game's bot in a worker. It is sent only what its seat may see."""

    host = GameBotHost

    def __init__(self, game: MatchGame, worker: Worker, seed: str | None = None) -> None:
        Isolated.__init__(self, worker, seed)
        MatchAgent.__init__(self, game)
        self.observes = worker.observes

    @property
    def retired(self) -> bool:
        return self.worker.retired

    def prepare(self) -> None:
        self._call()

    def observe(self, event: Event) -> None:
        self.worker.tell(0, [event])
        if event.type == "round_ended" and not self.retired:
            self._call()  # It may go many rounds without a decision, and the queue must not grow.

    def move(self, turn: GameTurn) -> Move:
        # The instance in the worker has a random stream of its own.
        return Move(*self._call("move", replace(turn, random=None)))  # type: ignore[arg-type]

    def close(self) -> None:
        self.worker.close()
