"""What the author of a game needs. `docs/add-a-game.md` is its manual."""

from charlie.core.bots import GameBot, GameTurn
from charlie.core.events import Event, Secret
from charlie.core.game import Game, GameSettings
from charlie.core.match import Match, Player, QuickMatch, Result
from charlie.core.match_events import (
    CardsHeld,
    DecisionOffered,
    MatchStarted,
    Moved,
    Remark,
    SeatSettled,
    held_face_down,
    held_face_up,
)
from charlie.core.measures import Measure
from charlie.core.money import CENTS, MAX_CHIPS, BetLimits
from charlie.core.moves import Amounts, Decision, Move
from charlie.core.seen_rounds import SeenRound
from charlie.headless.conformance import check_game
from charlie.headless.python_table import Table

__all__ = [
    "CENTS",
    "MAX_CHIPS",
    "Amounts",
    "BetLimits",
    "CardsHeld",
    "Decision",
    "DecisionOffered",
    "Event",
    "Game",
    "GameBot",
    "GameSettings",
    "GameTurn",
    "Match",
    "MatchStarted",
    "Measure",
    "Move",
    "Moved",
    "Player",
    "QuickMatch",
    "Remark",
    "Result",
    "SeatSettled",
    "Secret",
    "SeenRound",
    "Table",
    "check_game",
    "held_face_down",
    "held_face_up",
]
