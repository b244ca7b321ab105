"""What a client sends over a table's websocket: one JSON object a frame."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from charlie.blackjack.game.actions import Action
from charlie.core.errors import BadBet, CharlieError
from charlie.core.problems import explain


class BadMessage(CharlieError):
    """A frame that is not one of the commands."""

    code = "bad_message"


class _Command(BaseModel):
    # A misspelled field is refused: ignoring `sidebets` would place a bet that was not meant.
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Hello(_Command):
    """The first message. Without a token the connection spectates."""

    type: Literal["hello"] = "hello"
    token: str | None = Field(default=None, repr=False)


class Sit(_Command):
    """Take a free seat, for the next round."""

    type: Literal["sit"] = "sit"


class Leave(_Command):
    """Give up the seat. Hands in play stand, and are settled first."""

    type: Literal["leave"] = "leave"


class PlaceBet(_Command):
    """Bet on the next round, or change the bet before the deal."""

    type: Literal["bet"] = "bet"
    chips: int
    side_bets: dict[str, int] = Field(default_factory=dict)


class SitOut(_Command):
    """Bet nothing on the next round, so that the deal does not wait."""

    type: Literal["sit_out"] = "sit_out"


class SetAway(_Command):
    """Sit out every round until the next bet, or with false have the deal wait again."""

    type: Literal["away"] = "away"
    away: bool


class SetAutoplay(_Command):
    """Hand the seat to an installed bot, or with null take it back."""

    type: Literal["autoplay"] = "autoplay"
    bot: str | None


class Play(_Command):
    """Answer a `turn`, insurance included."""

    type: Literal["play"] = "play"
    hand_id: int
    turn: int
    action: Action


class Advise(_Command):
    """Ask the table's advisor about one's own current decision.

    With `prices`, the solver supplies EVs if the advisor gives none.
    """

    type: Literal["advise"] = "advise"
    hand_id: int
    prices: bool = False


Command = Hello | Sit | Leave | PlaceBet | SitOut | SetAway | SetAutoplay | Play | Advise

COMMANDS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])
_validate_json: Callable[[str | bytes], Command] = COMMANDS.validator.validate_json


def parse_command(frame: str) -> Command:
    """Read a text frame, or raise an error that names what is wrong with it."""
    try:
        return _validate_json(frame)
    except ValidationError as error:
        problems = error.errors(include_url=False)
        first = problems[0]
        about_chips = first["loc"][:2] in {("bet", "chips"), ("bet", "side_bets")}
        refusal = BadBet if about_chips and first["type"] != "missing" else BadMessage
        raise refusal(explain(problems, skip=1)) from None


def bet_or_play(frame: bytes) -> PlaceBet | Play | None:
    """The command in a frame, if it is a sound one of the two that nearly every frame holds."""
    try:
        command = _validate_json(frame)
    except ValidationError:
        return None
    return command if type(command) is Play or type(command) is PlaceBet else None
