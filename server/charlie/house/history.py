"""A player's past rounds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from charlie.game.rules import Rules
from charlie.plugin.registry import Registry
from charlie.store.database import Database


@dataclass(frozen=True, slots=True)
class PastMistake:
    rules: Rules
    cards: str
    upcard: str
    cost: float


class History:
    def __init__(self, database: Database, registry: Registry, analyst: Any) -> None:
        self._database, self._analyst = database, analyst

    async def mistakes(self, account_id: str) -> list[PastMistake]:
        return []
