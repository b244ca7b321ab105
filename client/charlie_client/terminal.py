"""Playing in a terminal: `play_in_terminal`, and blackjack's part in it."""

from typing import Any

from rich.console import Console
from rich.text import Text

from charlie.blackjack.game import events as ev
from charlie.blackjack.game.actions import Action
from charlie.core.contract import DEFAULT_GAME
from charlie.core.money import format_chips
from charlie_client import felt
from charlie_client.client import Client
from charlie_client.connection import Update, YourTurn
from charlie_client.game_terminal import GuestGameSeat
from charlie_client.keyboard import Keyboard
from charlie_client.table import TableConnection
from charlie_client.terminal_seat import TerminalSeat

_KEYS = dict(zip("hsdprin", Action, strict=True))
_LABELS = {Action.DECLINE: "no insurance"}


async def play_in_terminal(client: Client, table_id: str) -> None:
    """Play until the person quits or the input ends."""
    console = Console(highlight=False, markup=False, emoji=False)
    is_blackjack = await client.game_at(table_id) == DEFAULT_GAME
    seat_class: type[TerminalSeat[Any]] = _BlackjackSeat if is_blackjack else GuestGameSeat
    async with client.table(table_id) if is_blackjack else client.game_table(table_id) as table:
        await table.sit()
        with Keyboard() as keyboard:
            seat = seat_class(client, table, console, keyboard)
            console.print(seat.welcome())
            await seat.run()
        if not is_blackjack and table.view.phase == "playing" and table.mine and table.mine.bet:
            console.print("The round is played out for you, as if your time had run out.")
    balance_cents = (await client.me()).balance_cents
    console.print(f"You leave with {format_chips(balance_cents)} chips.")


class _BlackjackSeat(TerminalSeat[TableConnection]):
    one_key = True

    def welcome(self) -> Text:
        return felt.welcome(self._table.info)

    def _show_game(self, update: Update) -> None:
        if isinstance(update, YourTurn | ev.RoundEnded):
            self._console.print(felt.felt(self._table.view, self._table.seat))
        elif isinstance(update, ev.Shuffled):
            self._say("The dealer shuffles.")

    def _choices(self, turn: YourTurn) -> list[tuple[str, str]]:
        return [(key, _LABELS.get(a, a)) for key, a in _KEYS.items() if a in turn.actions]

    async def _play(self, text: str) -> bool:
        word = text.lower()
        if word in ("a", "advice"):
            self._console.print(felt.advice(await self._table.advise(prices=True)))
        elif word:
            await self._table.play(_KEYS.get(word, word))
            return True
        return False
