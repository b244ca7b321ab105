"""A person's seat in a terminal, whatever the game: prompts, bets and news of the connection."""

import asyncio
import re
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, Generic, TypeVar

from rich.console import Console
from rich.text import Text

from charlie.core import events as ev
from charlie.core.errors import BadBet
from charlie.core.money import CENTS, Bet, format_chips
from charlie.protocol.messages import TableSnapshot
from charlie_client import felt
from charlie_client.client import Client
from charlie_client.connection import Connection, Update, YourBet, YourTurn
from charlie_client.errors import BetRefused, PlayRefused, Refused
from charlie_client.keyboard import Keyboard
from charlie_client.link import Disconnected

_BET = re.compile(r"([0-9]{1,12})((?:\s+\S+=[0-9]{1,12})*)")

Table = TypeVar("Table", bound=Connection[Any, Any, Any])


def read_bet(text: str) -> Bet:
    """Read chips, and then any side bets.

    >>> read_bet("10 21+3=5")
    Bet(chips=10, side_bets={'21+3': 5}, boxes=1)
    """
    if not (found := _BET.fullmatch(text)):
        raise BadBet("type whole chips, as in 10, and any side bet after them as name=5")
    sides = (word.rpartition("=") for word in found[2].split())
    return Bet(int(found[1]), {name: int(chips) for name, _, chips in sides if int(chips)})


def _as_typed(bet: Bet) -> str:
    return " ".join([str(bet.chips), *(f"{name}={chips}" for name, chips in bet.side_bets.items())])


class TerminalSeat(ABC, Generic[Table]):
    """Shows a table's updates, and reads answers. With `one_key`, a play needs no Enter."""

    one_key = False

    def __init__(self, client: Client, table: Table, console: Console, keyboard: Keyboard) -> None:
        self._client, self._table = client, table
        self._console, self._keyboard = console, keyboard
        self._last_bets = [Bet(self._first_bet())]
        self._question: YourBet | YourTurn | None = None
        self._offer: Any = None
        self._typing: asyncio.Task[str] | None = None

    @abstractmethod
    def welcome(self) -> Text:
        """The table's limits, and how to answer."""

    @abstractmethod
    def _show_game(self, update: Update) -> None:
        """Print what the game has to say of an update."""

    @abstractmethod
    def _choices(self, turn: YourTurn) -> list[tuple[str, str]]:
        """What to type for each action, and its label."""

    @abstractmethod
    async def _play(self, text: str) -> bool:
        """Act on what was typed. False asks again."""

    def _first_bet(self) -> int:
        """The chips that Enter bets, until the player has bet some."""
        return int(self._table.info.min_bet)

    async def run(self) -> None:
        hearing = asyncio.create_task(self._table.__anext__())
        try:
            while True:
                waits = [hearing, self._typing] if self._typing else [hearing]
                await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
                if hearing.done():
                    if not await self._show(hearing.result()):
                        return
                    hearing = asyncio.create_task(self._table.__anext__())
                elif self._typing:
                    text, self._typing = self._typing.result(), None
                    if text.lower() in ("q", "quit"):
                        return
                    await self._answer(text)
        finally:
            hearing.cancel()
            self._withdraw_question()

    async def _show(self, update: Update) -> bool:
        """False when the game cannot go on."""
        table = self._table
        if self._question and table.view.phase == "playing":
            self._withdraw_if_late()
        self._show_game(update)
        match update:
            case YourBet() if not await self._can_bet():
                self._say("Your chips do not cover this table's minimum; try another --table.")
                return False
            case YourBet() | YourTurn():
                self._withdraw_question()
                self._keyboard.forget_early_keys()
                self._ask(update)
            case ev.RoundVoided():
                self._withdraw_question()
                self._say(f"The round does not count: {update.reason}.")
            case ev.Paused() | TableSnapshot() if table.view.paused is not None:
                self._withdraw_question()
                self._say(f"The table is paused: {table.view.paused}. Waiting.", "bold yellow")
            case ev.Resumed():
                self._say("The table resumes.")
            case Disconnected():
                self._withdraw_question()
                self._say("The connection dropped; reconnecting.")
        return True

    def _withdraw_if_late(self) -> None:
        """Say so if the table has gone on without the answer that is being typed."""
        view = self._table.view
        if isinstance(self._question, YourBet):
            self._withdraw_question()
            self._say("The deal went ahead without you.")
        elif view.turn is None and view.paused is None and self._offer:
            self._withdraw_question()
            self._say(f"Time ran out: {self._offer.silence}.")

    async def _can_bet(self) -> bool:
        mine, least_cents = self._table.mine, self._table.info.min_bet * CENTS
        if mine and mine.balance_cents < least_cents:
            with suppress(Refused):
                mine.balance_cents = (await self._client.restake()).balance_cents
                self._say("You are broke, so the house gives you a fresh stake.")
            return bool(mine.balance_cents >= least_cents)
        return True

    def _ask(self, question: YourBet | YourTurn) -> None:
        prompt = Text()
        if isinstance(question, YourTurn):
            for key, label in [*self._choices(question), ("a", "advice"), ("q", "quit")]:
                prompt.append(key, "bold yellow").append(felt.plain(f" {label}  "))
        else:
            mine, again = self._table.mine, " / ".join(map(_as_typed, self._last_bets))
            prompt.append(f"{format_chips(mine.balance_cents if mine else 0)} chips", "bold")
            prompt.append(felt.plain(f". Your bet [{again}] "))
        self._console.print(prompt.append("> "), end="", soft_wrap=True)
        self._question, self._offer = question, self._table.view.turn
        self._typing = asyncio.create_task(
            self._keyboard.read(one_key=self.one_key and isinstance(question, YourTurn))
        )

    def _withdraw_question(self) -> None:
        if self._typing:
            self._typing.cancel()
            self._console.print()
        self._question = self._typing = None

    async def _answer(self, text: str) -> None:
        question, self._question = self._question, None
        assert question is not None
        try:
            done = await (self._bet(text) if isinstance(question, YourBet) else self._play(text))
        except (BadBet, BetRefused, PlayRefused) as refused:
            self._say(str(refused), "red")
            done = False
        if not done:
            self._ask(question)

    async def _bet(self, text: str) -> bool:
        if text == "?":
            self._console.print(self.welcome())
            return False
        bet, *more = [read_bet(box.strip()) for box in text.split("/")] if text else self._last_bets
        if bet.chips or bet.side_bets or more:
            await self._table.bet(bet.chips, bet.side_bets, more_boxes=more)
            self._last_bets = [bet, *more]
        elif sum(not seat.bot and seat.box_of is None for seat in self._table.view.seats) > 1:
            await self._table.sit_out()
        else:
            raise BadBet("you are the only player, so no round starts without your bet")
        return True

    def _say(self, text: str, style: str = "dim") -> None:
        self._console.print(felt.plain(text, style))
