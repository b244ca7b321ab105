"""The house's settings, checked and resolved."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import ip_network

from pydantic import Field, field_validator

from charlie.core.contract import BaseGame, PrivateTableLimits
from charlie.core.errors import BadConfig, brief, unknown
from charlie.core.money import MAX_CHIPS
from charlie.core.settings import Chips, Section
from charlie.plugin.specs import Spec
from charlie.protocol.bodies import MAX_NAME_LENGTH, NAME_LENGTH_CEILING


class HouseSettings(Section):
    """The keys of `[house]`."""

    bankroll: int = Field(default=1000, ge=1, le=MAX_CHIPS)
    origins: list[str] = Field(default_factory=list)
    away_seconds: float = Field(default=60, gt=0, le=86_400)
    session_days: float = Field(default=30, gt=0, le=36_500)
    guest_session_days: float = Field(default=365, gt=0, le=36_500)
    private_table_days: float = Field(default=365, ge=1, le=36_500)

    @field_validator("origins")
    @classmethod
    def _are_origins(cls, origins: list[str]) -> list[str]:
        return [_as_a_browser_sends(origin) for origin in origins]


def _as_a_browser_sends(origin: str) -> str:
    """An origin in the form that browsers send.

    Anything else would never match, and every browser would be refused without a hint.
    """
    if not re.fullmatch(r"[a-z][a-z0-9+.-]*://[\w.:\[\]-]+/?", origin.lower(), re.ASCII):
        raise ValueError(f'an origin looks like "https://cards.example", not {brief(origin)}')
    origin = origin.lower().rstrip("/")
    usual_port = {"http": ":80", "https": ":443"}.get(origin.partition(":")[0], "")
    return origin.removesuffix(usual_port)


class Limits(Section):
    """The keys of `[limits]`. A rate of 0 is no limit."""

    messages_per_second: float = Field(default=50, ge=0)
    signups_per_minute: float = Field(default=120, ge=0)
    flood_messages: float = Field(default=500, ge=0)
    failed_logins_per_minute: float = Field(default=10, ge=0)
    failed_logins_per_address_per_minute: float = Field(default=300, ge=0)
    waiting_passwords: int = Field(default=100, ge=1)
    solver_work_per_minute: float | None = Field(default=None, ge=0)
    connections: int = Field(default=10_000, ge=0)
    connections_per_address: int = Field(default=500, ge=0)
    exempt_addresses: list[str] = Field(default_factory=lambda: ["127.0.0.0/8", "::1"])
    name_length: int = Field(default=MAX_NAME_LENGTH, ge=1, le=NAME_LENGTH_CEILING)
    json_depth: int = Field(default=16, ge=2, le=100)
    body_seconds: float = Field(default=10, gt=0, le=86_400)
    message_bytes: int = Field(default=4096, ge=256, le=1 << 19)
    body_bytes: int = Field(default=16_384, ge=1024)
    plugin_seconds: float = Field(default=5, gt=0, le=86_400)
    plugin_megabytes: int = Field(default=1024, ge=64, le=1 << 20)
    private_tables: int = Field(default=1000, ge=0)
    private_tables_per_player: int = Field(default=10, ge=0)
    tournaments_per_player: int = Field(default=10, ge=0)
    entrants: int = Field(default=200, ge=1, le=2000)
    idle_table_seconds: float = Field(default=120, gt=0)
    outbox_bytes: int = Field(default=1 << 18, ge=16_384)

    @field_validator("exempt_addresses")
    @classmethod
    def _are_networks(cls, addresses: list[str]) -> list[str]:
        for address in addresses:
            ip_network(address, strict=False)
        return addresses


@dataclass(frozen=True, slots=True)
class TableConfig:
    """One table's settings. `game` holds those that are the game's own."""

    id: str
    name: str
    game: BaseGame
    bots: tuple[Spec, ...]
    advisor: Spec | None
    bet_seconds: float
    turn_seconds: float
    pace: float
    private: bool = False
    # The id of the tournament, at an entrant's table.
    tournament: str | None = None

    def __post_init__(self) -> None:
        if len(self.bots) >= (seats := self.game.max_players):
            raise BadConfig(
                f"bots: at most {seats - 1}, so that one of {seats} seats is a person's"
            )


class PrivateTablesSection(Section):
    """The keys of `[private_tables]` that hold for every game. One left out limits nothing."""

    games: list[str] | None = None
    max_bet: Chips | None = None


@dataclass(frozen=True, slots=True)
class PrivateTableRules:
    """What private tables may offer. They pay into the same bankrolls as all others."""

    games: list[str] | None
    max_bet: int | None
    by_game: Mapping[str, PrivateTableLimits]

    def objection(self, game: BaseGame) -> str | None:
        """Why the house does not offer a table, as far as can be told without slow work."""
        if self.games is not None and game.name not in self.games:
            return f"game must be among [{', '.join(self.games)}] at this house's private tables"
        if self.max_bet is not None and game.limits.max_bet > self.max_bet:
            return f"max_bet must be at most {self.max_bet} at this house's private tables"
        limits = self.by_game.get(game.name)
        return limits.objection(game) if limits else None


@dataclass(frozen=True, slots=True)
class Config:
    """All of `charlie.toml`."""

    house: HouseSettings
    limits: Limits
    tables: tuple[TableConfig, ...]
    private_tables: PrivateTableRules

    def table(self, table_id: str) -> TableConfig:
        for table in self.tables:
            if table.id == table_id:
                return table
        raise BadConfig(unknown("table", table_id, [table.id for table in self.tables]))
