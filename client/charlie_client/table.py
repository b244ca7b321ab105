"""A connection to a blackjack table."""

from collections.abc import Callable
from typing import Any

from charlie.blackjack.game import events as ev
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.view import SeatView, TableView
from charlie.blackjack.protocol.commands import Play
from charlie.blackjack.protocol.frames import READER
from charlie.blackjack.protocol.messages import AdviceGiven, TableInfo
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import brief
from charlie.protocol import commands
from charlie_client.connection import Connection
from charlie_client.errors import ClientError, refusal
from charlie_client.link import Address, Heard


class TableConnection(Connection[TableInfo, TableView, SeatView]):
    """A connection to a blackjack table. Iterate over it for updates."""

    def __init__(self, address: Address) -> None:
        super().__init__(address, TableView())

    async def play(self, action: Action | str) -> bool:
        turn = self._my_turn()
        if action not in turn.actions:
            offered = ", ".join(turn.actions)
            raise refusal("illegal_action", f"{brief(str(action))} is not among {offered}")
        command = Play(hand_id=turn.hand_id, turn=turn.turn, action=Action(action))

        def is_answer(heard: Heard) -> bool:
            # A round's last play may be announced with its results, which a pause holds back.
            played = isinstance(heard, ev.Played) and heard.turn == turn.turn
            return played or isinstance(heard, ev.Paused)

        return bool(await self._ask(command, is_answer))

    async def advise(self, *, prices: bool = False) -> AdviceGiven | None:
        """The table's advice on the open turn; `None` if the turn or the connection ends first."""
        command = commands.Advise(hand_id=self._my_turn().hand_id, prices=prices)
        answer = await self._ask(
            command, lambda h: isinstance(h, AdviceGiven | ev.Played | ev.Paused)
        )
        return answer if isinstance(answer, AdviceGiven) else None

    def _reader_for(self, game: str) -> Callable[[Any], list[Heard]]:
        if game != DEFAULT_GAME:
            raise ClientError(f"this table plays {brief(game)}; open it with `client.game_table`")
        return READER.read_items
