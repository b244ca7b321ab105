"""Blackjack's side of the game contract."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any, Self

from charlie.blackjack.coaching.round_grades import grade_round
from charlie.blackjack.game.records import result_of
from charlie.blackjack.game.rules import MAX_SEATS, RULE_KEYS
from charlie.blackjack.live.private_limits import PrivateLimits
from charlie.blackjack.live.settings import BlackjackSettings, TableTerms
from charlie.blackjack.live.table import BlackjackTable
from charlie.blackjack.plugins.base import Bot
from charlie.blackjack.protocol.commands import Play
from charlie.blackjack.simulator.replay import audit_record, replay_record
from charlie.core.contract import Audited, BaseGame, Grade, PluginFinder, PluginSource
from charlie.core.money import BetLimits
from charlie.core.settings import checked


class Blackjack(BaseGame):
    """Up to seven players, each against the dealer."""

    title = "Blackjack"
    Settings = BlackjackSettings
    Bot = Bot
    PrivateLimits = PrivateLimits
    min_players = 1
    max_players = MAX_SEATS
    banked = True
    default_advisor = "basic"
    commands = (Play,)

    def __init__(self, name: str, terms: TableTerms) -> None:
        self.name = name
        self.terms = terms

    @classmethod
    def hint_for(cls, key: str) -> str | None:
        return f"write rules = {{ {key} = ... }}, as it is a rule" if key in RULE_KEYS else None

    @classmethod
    def configure(cls, name: str, values: Mapping[str, Any], base: Path | None) -> Self:
        return cls(name, checked(BlackjackSettings, values).resolve(base))

    @property
    def limits(self) -> BetLimits:
        return self.terms.limits

    def describe(self) -> dict[str, Any]:
        return {"rules": self.terms.rules, "boxes": self.terms.boxes}

    def open_table(self, plugins: PluginSource, random: Random) -> BlackjackTable:
        return BlackjackTable(self.terms, plugins, random)

    def grade(self, record: Mapping[str, Any]) -> Grade:
        return grade_round(record)

    @classmethod
    def replay(cls, name: str, record: Mapping[str, Any], plugins: PluginFinder) -> dict[str, Any]:
        return result_of(replay_record(record, plugins))

    @classmethod
    def audit(cls, name: str, record: Mapping[str, Any], plugins: PluginFinder) -> Audited:
        return audit_record(record, plugins)
