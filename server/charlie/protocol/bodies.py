"""The bodies of HTTP requests and responses."""

import unicodedata
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from charlie.blackjack.game.rules import MAX_SEATS, Rules
from charlie.core.money import MAX_CHIPS
from charlie.protocol.messages import Player, SideBetInfo, TableInfo

# What a house takes unless `name_length` says otherwise, and the most that it can say.
MAX_NAME_LENGTH = 40
NAME_LENGTH_CEILING = 100
MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 256

_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# These would let a name reverse the text around it.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def _printable(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    if any(unicodedata.category(c) in _UNPRINTABLE or c in _BIDI_CONTROLS for c in name):
        raise ValueError("a name cannot hold control characters")
    if all(unicodedata.category(c) in {"Cf", "Zs"} for c in name):
        raise ValueError("a name cannot be blank")
    return name


# The house checks a new name's length, so that the refusal quotes its own limit.
Name = Annotated[str, AfterValidator(_printable)]
Chips = Annotated[int, Field(ge=1, le=MAX_CHIPS)]


class _Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewGuest(_Request):
    """`POST /guests`. Without a name the house picks one."""

    name: Name | None = None


class NewAccount(_Request):
    """`POST /accounts`. Sent with a guest's token, it keeps that guest's bankroll."""

    name: Name
    password: str = Field(
        min_length=MIN_PASSWORD_LENGTH, max_length=MAX_PASSWORD_LENGTH, repr=False
    )


class Login(_Request):
    """`POST /sessions`."""

    name: Annotated[str, Field(max_length=NAME_LENGTH_CEILING), AfterValidator(_printable)]
    password: str = Field(max_length=MAX_PASSWORD_LENGTH, repr=False)


class NewTable(_Request):
    """`POST /tables`. Plugins are named as installed; files are never read for a client."""

    name: Name = "Private table"
    preset: str = "classic"
    rules: dict[str, Any] = Field(default_factory=dict)
    min_bet: Chips = 5
    max_bet: Chips = 500
    bots: list[str] = Field(default_factory=list, max_length=MAX_SEATS - 1)
    advisor: str | None = "basic"
    side_bets: list[str] = Field(default_factory=list, max_length=8)
    bet_seconds: float = Field(default=15, ge=1, le=300)
    turn_seconds: float = Field(default=30, ge=1, le=600)
    pace: float = Field(default=1.0, ge=0, le=5)

    def resolved_rules(self) -> Rules:
        """The preset with its changes."""
        return Rules.preset(self.preset, **self.rules)


@dataclass(slots=True)
class Session(Player):
    """An account with the token that acts for it."""

    token: str


@dataclass(slots=True)
class Lobby:
    """`GET /tables`: the public tables."""

    tables: list[TableInfo]


@dataclass(slots=True)
class OwnTable:
    """A private table as its owner's list has it. `closed` names a limit that keeps it shut."""

    id: str
    name: str
    rules: Rules
    min_bet: int
    max_bet: int
    closed: str | None


@dataclass(slots=True)
class OwnTables:
    """`GET /me/tables`: the caller's private tables, the last used first."""

    tables: list[OwnTable]


@dataclass(slots=True)
class Catalog:
    """`GET /catalog`: what a private table can be made from.

    `presets` has them all, and `private_presets` names those that the operator allows.
    """

    presets: dict[str, Rules]
    rule_choices: dict[str, list[bool | int | float | str]]
    bots: list[str]
    advisors: list[str]
    side_bets: list[SideBetInfo]
    bot_summaries: dict[str, str]
    advisor_summaries: dict[str, str]
    private_presets: list[str]
    max_bet: int | None
    max_edge: float | None


@dataclass(slots=True)
class Problem:
    """Why a request was refused."""

    code: str
    message: str


@dataclass(slots=True)
class Refusal:
    """The body of every response with a status of 400 or more."""

    error: Problem
