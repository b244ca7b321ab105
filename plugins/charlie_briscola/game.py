"""Briscola as a game of the house."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from charlie import games
from charlie_briscola.baselines import GreedyBot, RandomBot
from charlie_briscola.cards import DECK, Card
from charlie_briscola.events import TrickWon, TrumpTurned
from charlie_briscola.learning import commands
from charlie_briscola.match import BriscolaMatch
from charlie_briscola.trained import Expert, Gru, Mlp, SavedNetwork
from charlie_briscola.turn import Bot, Turn, turn_from
from charlie_briscola.wording import line_for, name_of, table_in_words


class Briscola(games.Game):
    """The Italian trick-taking game for two, in which 61 of the 120 points win."""

    title = "Briscola"
    deck = DECK
    deals_in_order = True
    browser_folder = Path(__file__).parent / "web"
    events = (TrumpTurned, TrickWon)
    measures = (
        games.Measure("wins", "Wins", ".1%"),
        games.Measure("draws", "Draws", ".1%"),
        games.Measure("points", "Points", ".1f"),
    )
    usual_rounds = 1000
    bot_template = Path(__file__).parent / "templates"
    Bot = Bot
    bots: ClassVar[Mapping[str, Callable[..., games.GameBot]]] = {
        "random": RandomBot,
        "greedy": GreedyBot,
        "gru": Gru,
        "mlp": Mlp,
        "expert": Expert,
        ".safetensors": SavedNetwork,
    }
    default_advisor = "expert"
    trainers: ClassVar[Mapping[str, Callable[..., object]]] = {
        "mlp": commands.mlp,
        "gru": commands.gru,
    }

    def start(self, players: list[games.Player], cards: list[Card]) -> BriscolaMatch:
        return BriscolaMatch(players, cards)

    def turn(self, turn: games.GameTurn) -> Turn:
        return turn_from(turn)

    def label(self, action: str) -> str:
        return name_of(Card.parse(action))

    def narrate(
        self, event: games.Event, names: Mapping[int, str], log: Sequence[games.Event]
    ) -> str | None:
        # The only card that is shown is the turned one, which has a line of its own.
        if isinstance(event, games.CardsHeld):
            return None
        return line_for(event, names, log) or super().narrate(event, names, log)

    def describe_turn(self, turn: games.GameTurn, names: Mapping[int, str]) -> list[str]:
        opponent = next(name for seat, name in names.items() if seat != turn.seat)
        return table_in_words(turn_from(turn), opponent)
