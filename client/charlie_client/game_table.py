"""A connection to a guest game's table."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from charlie.core import events as ev
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import IllegalAction
from charlie.core.match_events import MATCH_EVENTS, Moved
from charlie.core.match_view import MatchSeat, MatchView
from charlie.core.scalars import plain
from charlie.plugin.errors import PluginError
from charlie.protocol import commands
from charlie.protocol.frames import FrameReader
from charlie.protocol.messages import (
    Advice,
    Error,
    GameSnapshot,
    GameTableInfo,
    Superseded,
    ToppingUp,
)
from charlie_client.connection import Connection
from charlie_client.errors import ClientError, refusal
from charlie_client.link import Address, Heard

_KINDS = (*ev.TABLE_EVENTS, *MATCH_EVENTS, GameSnapshot, Advice, ToppingUp, Superseded, Error)


class GameConnection(Connection[GameTableInfo, MatchView, MatchSeat]):
    """A connection to a guest game's table. Iterate over it for updates.

    The game's own events are among them only if the game is installed here too.
    """

    def __init__(self, address: Address) -> None:
        super().__init__(address, MatchView())

    async def play(self, answer: object) -> bool:
        """Answer with an action, or with a `charlie.games.Move` for one that takes an amount."""
        turn = self._my_turn()
        try:
            move = self.view.check(answer)
        except IllegalAction as error:
            raise refusal("illegal_action", str(error)) from None
        command = commands.MakeMove(turn=turn.turn, action=move.action, cents=move.cents)

        def is_answer(heard: Heard) -> bool:
            moved = isinstance(heard, Moved) and heard.turn == turn.turn
            return moved or isinstance(heard, ev.Paused | ev.RoundVoided)

        return bool(await self._ask(command, is_answer))

    async def top_up(self, chips: int) -> bool:
        """Bring a stack that lasts up to this many chips, from the next round. Ask at any time."""
        try:
            command = commands.TopUp(chips=plain(chips))
        except ValueError:
            raise refusal("bad_bet", "a stack is topped up to a whole number of chips") from None
        return bool(await self._ask(command, lambda heard: isinstance(heard, ToppingUp)))

    async def step_away(self) -> bool:
        """Be dealt into no more rounds, until the next `bet`. The seat keeps its stack."""

        def is_answer(heard: Heard) -> bool:
            return isinstance(heard, ev.AwaySet) and heard.seat == self._link.seat

        return bool(await self._ask(commands.SetAway(away=True), is_answer))

    async def advise(self) -> Advice | None:
        """The table's advice on the open turn; `None` if the turn or the connection ends first."""
        self._my_turn()
        answer = await self._ask(
            commands.Advise(), lambda heard: isinstance(heard, Advice | Moved | ev.Paused)
        )
        return answer if isinstance(answer, Advice) else None

    def _reader_for(self, game: str) -> Callable[[Any], list[Heard]]:
        from charlie.plugin.registry import Registry

        if game == DEFAULT_GAME:
            raise ClientError("this table plays blackjack; open it with `client.table`")
        own_events = ()
        with suppress(PluginError):
            own_events = getattr(Registry.discover().game(game), "events", ())
        reader = FrameReader((*_KINDS, *own_events))

        def read(items: Any) -> list[Heard]:
            batch = reader.read_items(items)
            for heard in batch:
                if isinstance(heard, GameSnapshot):
                    heard.state.log = reader.read_items(heard.state.log)
            return batch

        return read
