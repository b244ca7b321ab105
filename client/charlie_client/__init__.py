"""An asyncio client for a Charlie house. `docs/remote-bots.md` is its manual."""

from charlie.blackjack.game import events
from charlie.blackjack.game.view import TableView
from charlie.blackjack.protocol.messages import AdviceGiven, Snapshot, TableInfo
from charlie.protocol.messages import Player
from charlie_client.client import Client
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
from charlie_client.runner import Summary, run_bot
from charlie_client.table import Disconnected, TableConnection, YourBet, YourTurn

__all__ = [
    "AdviceGiven",
    "BadToken",
    "BetRefused",
    "Client",
    "ClientError",
    "Disconnected",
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
    "TurnOver",
    "Unreachable",
    "YourBet",
    "YourTurn",
    "events",
    "run_bot",
]
