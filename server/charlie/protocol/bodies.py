"""The bodies of HTTP requests and responses."""

import json
import unicodedata
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from charlie.core.contract import DEFAULT_GAME
from charlie.core.money import MAX_CHIPS
from charlie.protocol.messages import Player

# What a house takes unless `name_length` says otherwise, and the most that it can say.
MAX_NAME_LENGTH = 40
NAME_LENGTH_CEILING = 100
MIN_PASSWORD_LENGTH = 8
MAX_PASSWORD_LENGTH = 256
MOST_TOURNAMENT_ROUNDS = 10_000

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


class PrivateTable(_Request):
    """What any private table is asked for with. `settings` are the game's own keys.

    Plugins are named as installed; files are never read for a client.
    """

    game: str = Field(default=DEFAULT_GAME, max_length=80)
    name: Name = "Private table"
    settings: dict[str, Any] = Field(default_factory=dict)
    bots: list[str] = Field(default_factory=list, max_length=16)
    advisor: str | None = None
    bet_seconds: float = Field(default=15, ge=1, le=300)
    turn_seconds: float = Field(default=30, ge=1, le=600)
    pace: float = Field(default=1.0, ge=0, le=5)

    @classmethod
    def from_stored(cls, text: str) -> "PrivateTable":
        """Read a stored table. The first release kept the game's keys beside the others."""
        stored = json.loads(text)
        loose = {key: stored.pop(key) for key in list(stored) if key not in cls.model_fields}
        return cls.model_validate({"settings": loose} | stored)


class NewTournament(_Request):
    """`POST /tournaments`. `settings` are the game's own table keys, blackjack's too.

    `bots` are each entrant's opponents, in a game whose players face each other.
    """

    name: Name = "Tournament"
    game: str = Field(default=DEFAULT_GAME, max_length=80)
    settings: dict[str, Any] = Field(default_factory=dict)
    bots: list[str] = Field(default_factory=list, max_length=16)
    rounds: int = Field(default=100, ge=1, le=MOST_TOURNAMENT_ROUNDS)
    chips: int = Field(default=1000, ge=1, le=MAX_CHIPS)
    turn_seconds: float = Field(default=30, ge=1, le=600)
    separate_shoes: bool = False
    seed: int | None = None


class NewEntry(_Request):
    """`POST /tournaments/{id}/entrants`. A bot's table has no pauses."""

    name: Name | None = None
    bot: bool = False


@dataclass(slots=True)
class GameMenu:
    """A guest game with its default `settings` and `advisor`. `bots` says what each one does."""

    name: str
    title: str
    summary: str
    settings: dict[str, Any]
    min_players: int
    max_players: int
    bots: dict[str, str]
    advisor: str | None
    private_tables: bool


@dataclass(slots=True)
class GameMenus:
    """`GET /games`: the installed games besides blackjack, and the longest name for a table."""

    games: list[GameMenu]
    name_length: int


@dataclass(slots=True)
class Session(Player):
    """An account with the token that acts for it."""

    token: str


@dataclass(slots=True)
class Problem:
    """Why a request was refused."""

    code: str
    message: str


@dataclass(slots=True)
class Refusal:
    """The body of every response with a status of 400 or more."""

    error: Problem
