"""A guest game in a terminal: a log, the cards at each turn, and numbered actions."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random

from rich.text import Text

from charlie.core import events as ev
from charlie.core.bots import turn_in
from charlie.core.errors import CharlieError
from charlie.core.match_events import CardsHeld, MatchStarted
from charlie.core.money import CENTS, Bet, format_chips
from charlie.core.moves import Move
from charlie.core.wording import Wording
from charlie_client import felt
from charlie_client.connection import Update, YourBet, YourTurn
from charlie_client.game_table import GameConnection
from charlie_client.terminal_seat import TerminalSeat

_ACTION_AND_CHIPS = re.compile(
    r"(.+?)(?:\s+to)?\s+((?:[0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3}){1,3})(?:\.[0-9]{1,2})?)"
)


class GuestGameSeat(TerminalSeat[GameConnection]):
    """A person's seat at a guest game."""

    def welcome(self) -> Text:
        info = self._table.info
        most = f" to {info.max_bet:,}" if info.max_bet > info.min_bet else ""
        how = (
            "Enter sits in, 0 sits out, q quits. On your turn, type a choice's number or its name, "
            "then any amount, or a for a hint."
        )
        if self._stack_lasts:
            how += " t tops your stack up for the next round, and 0 sits out from it."
        title = felt.plain(f"{info.name}: {info.title} for {info.min_bet:,}{most} chips", "bold")
        return title.append(f"\n{how}", "not bold dim")

    @property
    def _stack_lasts(self) -> bool:
        return self._table.info.keeps_stacks and not self._table.info.tournament

    def _ask(self, question: YourBet | YourTurn) -> None:
        # Enter must not repeat a buy-in that the bankroll no longer covers.
        self._last_bets = [Bet(min(self._last_bets[0].chips, self._first_bet()))]
        super()._ask(question)

    def _first_bet(self) -> int:
        """The full stake, or as much of it as the bankroll covers."""
        info, mine = self._table.info, self._table.mine
        return max(
            min(info.max_bet, mine.balance_cents // CENTS if mine else info.max_bet), info.min_bet
        )

    @cached_property
    def _wording(self) -> Wording:
        """The game's own words if it is installed here, and plain ones if not."""
        from charlie.plugin.registry import Registry

        info = self._table.info
        with suppress(CharlieError):
            game = Registry.discover().game(info.game).configure(info.game, info.settings, None)
            if isinstance(game, Wording):
                return game
        return Wording()

    def _show_game(self, update: Update) -> None:
        view, wording = self._table.view, self._wording
        names = {seat.seat: seat.name for seat in view.seats}
        if isinstance(update, YourTurn):
            turn = turn_in(view, getattr(wording, "settings", None), Random())
            self._console.print()
            for text in wording.describe_turn(turn, names):
                self._say(text, "bold")
        elif isinstance(update, MatchStarted):
            self._say(f"Round {update.round}", "bold")
        elif isinstance(update, CardsHeld) and update.seat == self._table.seat:
            return  # One's own cards are shown with each turn.
        elif isinstance(update, ev.Event) and (line := wording.narrate(update, names, view.log)):
            self._say(line, "")

    def _choices(self, turn: YourTurn) -> list[tuple[str, str]]:
        amounts = self._table.view.turn.amounts if self._table.view.turn else {}
        spans = {
            action: f" {format_chips(each.least_cents)} to {format_chips(each.most_cents)}"
            for action, each in amounts.items()
        }
        return [
            (str(number), self._wording.label(action) + spans.get(action, ""))
            for number, action in enumerate(turn.actions, 1)
        ]

    async def _play(self, text: str) -> bool:
        offer = self._table.view.turn
        if not (text and offer):
            return False
        if text.lower() in ("a", "advice", "hint", "?") and text not in offer.actions:
            advice = await self._table.advise()
            if advice and advice.action:
                advice = replace(advice, action=self._wording.label(advice.action))
            self._console.print(felt.advice(advice))
            return False
        if text.lower() in ("t", "top up") and text not in offer.actions:
            if await self._table.top_up(chips := self._first_bet()):
                self._say(f"You will start the next round with at least {chips:,} chips.")
            return False
        if text.lower() in ("0", "sit out") and text not in offer.actions and self._stack_lasts:
            if await self._table.step_away():
                self._say("You sit out from the next round. It is still your turn in this one.")
            return False
        found = _ACTION_AND_CHIPS.fullmatch(text)
        word, cents = (
            (found[1], round(float(found[2].replace(",", "")) * CENTS)) if found else (text, None)
        )
        meanings = {str(number): action for number, action in enumerate(offer.actions, 1)}
        meanings |= {self._wording.label(action).lower(): action for action in offer.actions}
        # An action that is itself a number goes before another's place in the list.
        meanings |= {action: action for action in offer.actions}
        action = meanings.get(word) or meanings.get(" ".join(word.lower().split()), word)
        await self._table.play(Move(action, cents))
        return True
