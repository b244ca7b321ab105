"""A guest game in a terminal: a log, the cards at each turn, and numbered actions."""

import re
from dataclasses import fields

from rich.text import Text

from charlie.core import events as ev
from charlie.core.match_events import (
    CardsHeld,
    DecisionOffered,
    MatchStarted,
    Moved,
    Remark,
    SeatSettled,
)
from charlie.core.money import CENTS, format_chips
from charlie.core.moves import Move
from charlie_client import felt
from charlie_client.connection import Update, YourTurn
from charlie_client.game_table import GameConnection
from charlie_client.terminal_seat import TerminalSeat

_ACTION_AND_CHIPS = re.compile(r"(.+?)\s+([0-9]{1,12}(?:\.[0-9]{1,2})?)")


class GuestGameSeat(TerminalSeat[GameConnection]):
    """A person's seat at a guest game."""

    def welcome(self) -> Text:
        info = self._table.info
        most = f" to {info.max_bet:,}" if info.max_bet > info.min_bet else ""
        how = "Enter sits in, 0 sits out, q quits. Type an action or its number, then any amount."
        title = felt.plain(f"{info.name}: {info.title} for {info.min_bet:,}{most} chips\n", "bold")
        return title.append(how, "not bold dim")

    def _show_game(self, update: Update) -> None:
        view = self._table.view
        if isinstance(update, YourTurn):
            for seat in view.seats:
                if seat.cards:
                    self._say(f"{seat.name}: {_faces(seat.cards)}", "bold")
            if view.board:
                self._say(f"On the table: {_faces(view.board)}", "bold")
        elif isinstance(update, ev.Event) and (line := self._line_for(update)):
            self._say(line, "")

    def _line_for(self, event: ev.Event) -> str | None:
        view = self._table.view
        match event:
            case MatchStarted():
                return f"Round {event.round}"
            case Moved():
                chips = "" if event.cents is None else f" {format_chips(event.cents)}"
                return f"{view.seat(event.seat).name}: {event.action}{chips}"
            case Remark():
                return (
                    event.text
                    if event.seat is None
                    else f"{view.seat(event.seat).name} {event.text}"
                )
            case SeatSettled():
                return f"{view.seat(event.seat).name} {format_chips(event.net_cents, signed=True)}"
            case CardsHeld(seat=int(seat)) if seat != self._table.seat and any(event.cards):
                return f"{view.seat(seat).name} shows {_faces(event.cards)}"
        if isinstance(event, (*ev.TABLE_EVENTS, CardsHeld, DecisionOffered)):
            return None
        values = (f"{each.name} {getattr(event, each.name)}" for each in fields(event))
        return f"{event.type}: {', '.join(values)}"

    def _choices(self, turn: YourTurn) -> list[tuple[str, str]]:
        amounts = self._table.view.turn.amounts if self._table.view.turn else {}
        spans = {
            action: f" {format_chips(each.least_cents)} to {format_chips(each.most_cents)}"
            for action, each in amounts.items()
        }
        return [
            (str(n), action + spans.get(action, "")) for n, action in enumerate(turn.actions, 1)
        ]

    async def _play(self, text: str) -> bool:
        offer = self._table.view.turn
        if not (text and offer):
            return False
        if text.lower() in ("a", "advice") and text not in offer.actions:
            self._console.print(felt.advice(await self._table.advise()))
            return False
        found = _ACTION_AND_CHIPS.fullmatch(text)
        word, cents = (found[1], round(float(found[2]) * CENTS)) if found else (text, None)
        # An action that is itself a number goes before another's place in the list.
        numbered = {str(number): action for number, action in enumerate(offer.actions, 1)}
        await self._table.play(
            Move(word if word in offer.actions else numbered.get(word, word), cents)
        )
        return True


def _faces(cards: list[str | None]) -> str:
    return " ".join(card or "??" for card in cards)
