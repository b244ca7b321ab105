"""A person's seat, in a terminal."""

import asyncio
import re
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from charlie.blackjack.game import events as ev
from charlie.blackjack.game.actions import Action
from charlie.blackjack.protocol.messages import Snapshot
from charlie.core.errors import BadBet
from charlie.core.money import CENTS, Bet, format_chips
from charlie_client import felt
from charlie_client.client import Client
from charlie_client.errors import BetRefused, PlayRefused, Refused
from charlie_client.keyboard import Keyboard
from charlie_client.table import Disconnected, TableConnection, Update, YourBet, YourTurn

_KEYS = dict(zip("hsdprin", Action, strict=True))
_LABELS = {Action.DECLINE: "no insurance"}
_BET = re.compile(r"([0-9]{1,12})((?:\s+\S+=[0-9]{1,12})*)")


async def play_in_terminal(client: Client, table_id: str) -> None:
    """Play until the person quits or the input ends."""
    console = Console(highlight=False, markup=False, emoji=False)
    async with client.table(table_id) as table:
        await table.sit()
        console.print(felt.welcome(table.info))
        with Keyboard() as keyboard:
            await _Terminal(client, table, console, keyboard).run()
    balance_cents = (await client.me()).balance_cents
    console.print(f"You leave with {format_chips(balance_cents)} chips.")


def read_bet(text: str) -> Bet:
    """Read chips, and then any side bets.

    >>> read_bet("10 21+3=5")
    Bet(chips=10, side_bets={'21+3': 5})
    """
    if not (found := _BET.fullmatch(text)):
        raise BadBet("type whole chips, as in 10, and any side bet after them as name=5")
    sides = (word.rpartition("=") for word in found[2].split())
    return Bet(int(found[1]), {name: int(chips) for name, _, chips in sides if int(chips)})


class _Terminal:
    def __init__(
        self, client: Client, table: TableConnection, console: Console, keyboard: Keyboard
    ) -> None:
        self._client, self._table = client, table
        self._console, self._keyboard = console, keyboard
        self._last_bet = Bet(table.info.min_bet)
        self._question: YourBet | YourTurn | None = None
        self._typing: asyncio.Task[str] | None = None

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
        match update:
            case YourBet() if not await self._can_bet():
                self._say("Your chips do not cover this table's minimum; try another --table.")
                return False
            case YourBet() | YourTurn():
                self._withdraw_question()
                if isinstance(update, YourTurn):
                    self._console.print(felt.felt(table.view, table.seat))
                self._keyboard.forget_early_keys()
                self._ask(update)
            case ev.RoundStarted() if self._question:
                self._withdraw_question()
                self._say("The deal went ahead without you.")
            case ev.Played() if self._question and update.seat == table.seat:
                self._withdraw_question()
                self._say(f"Time ran out: {update.action}.")
            case ev.RoundEnded():
                self._console.print(felt.felt(table.view, table.seat))
            case ev.RoundVoided():
                self._withdraw_question()
                self._say(f"The round does not count: {update.reason}.")
            case ev.Shuffled():
                self._say("The dealer shuffles.")
            case ev.Paused() | Snapshot() if table.view.paused is not None:
                self._withdraw_question()
                self._say(f"The table is paused: {table.view.paused}. Waiting.", "bold yellow")
            case ev.Resumed():
                self._say("The table resumes.")
            case Disconnected():
                self._withdraw_question()
                self._say("The connection dropped; reconnecting.")
        return True

    async def _can_bet(self) -> bool:
        mine, least_cents = self._table.mine, self._table.info.min_bet * CENTS
        if mine and mine.balance_cents < least_cents:
            with suppress(Refused):
                mine.balance_cents = (await self._client.restake()).balance_cents
                self._say("You are broke, so the house gives you a fresh stake.")
            return mine.balance_cents >= least_cents
        return True

    def _ask(self, question: YourBet | YourTurn) -> None:
        prompt = Text()
        if isinstance(question, YourTurn):
            offered = [(k, _LABELS.get(a, a)) for k, a in _KEYS.items() if a in question.actions]
            for key, label in [*offered, ("a", "advice"), ("q", "quit")]:
                prompt.append(key, "bold yellow").append(f" {label}  ")
        else:
            mine, last = self._table.mine, self._last_bet
            again = " ".join([str(last.chips), *(f"{n}={c}" for n, c in last.side_bets.items())])
            prompt.append(f"{format_chips(mine.balance_cents if mine else 0)} chips", "bold")
            prompt.append(felt.plain(f". Your bet [{again}] "))
        self._console.print(prompt.append("> "), end="", soft_wrap=True)
        self._question = question
        self._typing = asyncio.create_task(
            self._keyboard.read(one_key=isinstance(question, YourTurn))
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
            self._console.print(felt.welcome(self._table.info))
            return False
        bet = read_bet(text) if text else self._last_bet
        if bet.chips or bet.side_bets:
            await self._table.bet(bet.chips, bet.side_bets)
            self._last_bet = bet
        elif sum(not seat.bot for seat in self._table.view.seats) > 1:
            await self._table.sit_out()
        else:
            raise BadBet("you are the only player, so no round starts without your bet")
        return True

    async def _play(self, text: str) -> bool:
        word = text.lower()
        if word in ("a", "advice"):
            self._console.print(felt.advice(await self._table.advise(prices=True)))
        elif word:
            await self._table.play(_KEYS.get(word, word))
            return True
        return False

    def _say(self, text: str, style: str = "dim") -> None:
        self._console.print(felt.plain(text, style))
