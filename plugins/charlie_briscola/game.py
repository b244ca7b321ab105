"""Briscola as a game of the house."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from charlie import games
from charlie_briscola.baselines import GreedyBot, RandomBot
from charlie_briscola.cards import DECK, Card
from charlie_briscola.events import TrickWon, TrumpTurned
from charlie_briscola.match import BriscolaMatch
from charlie_briscola.turn import Bot, Turn, turn_from


class Briscola(games.Game):
    """The Italian trick-taking game for two, in which 61 of the 120 points win."""

    title = "Briscola"
    deck = DECK
    events = (TrumpTurned, TrickWon)
    Bot = Bot
    bots: ClassVar[Mapping[str, Callable[..., games.GameBot]]] = {
        "random": RandomBot,
        "greedy": GreedyBot,
    }

    def start(self, players: list[games.Player], cards: list[Card]) -> BriscolaMatch:
        return BriscolaMatch(players, cards)

    def turn(self, turn: games.GameTurn) -> Turn:
        return turn_from(turn)
