"""Briscola's own events. `cards_left` counts the stock, with the turned card."""

from dataclasses import dataclass

from charlie.games import Event


@dataclass(slots=True)
class TrumpTurned(Event):
    """The card whose suit is trumps. It lies under the stock, and is drawn last."""

    type = "trump_turned"
    card: str
    cards_left: int


@dataclass(slots=True)
class TrickWon(Event):
    """A seat took `cards`, the led one first. `cards_left` is the stock after both have drawn."""

    type = "trick_won"
    seat: int
    cards: list[str]
    points: int
    cards_left: int
