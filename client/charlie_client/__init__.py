"""An asyncio client for a Charlie house. `docs/remote-bots.md` is its manual."""

from charlie.blackjack.game import events
from charlie.blackjack.game.view import TableView
from charlie.blackjack.protocol.messages import AdviceGiven, Snapshot, TableInfo
from charlie.protocol.messages import GameSnapshot, GameTableInfo, Player
from charlie.protocol.tournaments import TournamentStatus
from charlie_client.bot_seat import Summary
from charlie_client.client import Client
from charlie_client.connection import YourBet, YourTurn
from charlie_client.errors import (
    BadToken,
    BetRefused,
    ClientError,
    PlayRefused,
    Refused,
    SeatRefused,
    Superseded,
    TurnOver,
    Unreachable,
)
from charlie_client.game_table import GameConnection
from charlie_client.link import Disconnected
from charlie_client.runner import run_bot
from charlie_client.table import TableConnection

__all__ = [
    "AdviceGiven",
    "BadToken",
    "BetRefused",
    "Client",
    "ClientError",
    "Disconnected",
    "GameConnection",
    "GameSnapshot",
    "GameTableInfo",
    "PlayRefused",
    "Player",
    "Refused",
    "SeatRefused",
    "Snapshot",
    "Summary",
    "Superseded",
    "TableConnection",
    "TableInfo",
    "TableView",
    "TournamentStatus",
    "TurnOver",
    "Unreachable",
    "YourBet",
    "YourTurn",
    "events",
    "run_bot",
]
