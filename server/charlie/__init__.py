"""Charlie, a blackjack house. The names in `__all__` are public; every other module is internal."""

from charlie.game import events
from charlie.game.actions import Action, Outcome
from charlie.game.cards import Card, parse_cards
from charlie.game.errors import CharlieError
from charlie.game.events import Event
from charlie.game.hand import Hand
from charlie.game.money import Bet
from charlie.game.rules import Rules
from charlie.game.side_bets import FinishedRound, SideBetView
from charlie.game.turn import Betting, Turn
from charlie.plugin.base import Advice, Advisor, Bot, Shoe, SideBet
from charlie.plugin.hooks import hookimpl

__all__ = [
    "Action",
    "Advice",
    "Advisor",
    "Bet",
    "Betting",
    "Bot",
    "Card",
    "CharlieError",
    "Event",
    "FinishedRound",
    "Hand",
    "Outcome",
    "Rules",
    "Shoe",
    "SideBet",
    "SideBetView",
    "Turn",
    "events",
    "hookimpl",
    "parse_cards",
]
