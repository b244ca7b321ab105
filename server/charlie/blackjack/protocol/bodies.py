"""The bodies of the HTTP routes for the lobby and private tables."""

from dataclasses import dataclass
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from charlie.blackjack.game.rules import MAX_BOXES, MAX_SEATS, Rules
from charlie.blackjack.protocol.messages import SideBetInfo, TableInfo
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import BadConfig
from charlie.core.settings import Chips
from charlie.protocol.bodies import PrivateTable

_BLACKJACK_KEYS = {"preset", "rules", "min_bet", "max_bet", "side_bets", "boxes"}


class NewTable(PrivateTable):
    """`POST /tables`. Blackjack's keys stand with the rest, and a guest game's in `settings`."""

    preset: str = "classic"
    rules: dict[str, Any] = Field(default_factory=dict)
    min_bet: Chips = 5
    max_bet: Chips = 500
    advisor: str | None = "basic"
    side_bets: list[str] = Field(default_factory=list, max_length=8)
    boxes: int = Field(default=1, ge=1, le=MAX_BOXES)

    @field_validator("bots")
    @classmethod
    def _leave_a_seat(cls, bots: list[str], info: ValidationInfo) -> list[str]:
        if info.data.get("game") == DEFAULT_GAME and len(bots) >= MAX_SEATS:
            raise ValueError(f"List should have at most {MAX_SEATS - 1} items")
        return bots

    def resolved_rules(self) -> Rules:
        """The preset with its changes."""
        return Rules.preset(self.preset, **self.rules)

    def request(self) -> PrivateTable:
        """The table in the form that the house takes for any game."""
        common = self.model_dump(exclude=_BLACKJACK_KEYS)
        if self.game == DEFAULT_GAME:
            if self.settings:
                raise BadConfig("blackjack's keys stand beside `name`, not in settings")
            common["settings"] = self.model_dump(include=_BLACKJACK_KEYS)
        elif misplaced := sorted(_BLACKJACK_KEYS & self.model_fields_set):
            raise BadConfig(f"{misplaced[0]} is blackjack's; another game's keys go in settings")
        elif "advisor" not in self.model_fields_set:
            common["advisor"] = None
        return PrivateTable(**common)


@dataclass(slots=True)
class Lobby:
    """`GET /tables`: the public blackjack tables."""

    tables: list[TableInfo]


@dataclass(slots=True)
class OwnTable:
    """A private table as its owner's list has it. `closed` names a limit that keeps it shut.

    A blackjack table has its `rules`, and any other its game's `title`.
    """

    id: str
    name: str
    game: str
    min_bet: int
    max_bet: int
    closed: str | None
    rules: Rules | None = None
    title: str | None = None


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
