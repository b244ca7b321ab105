"""What a client sends over a table's websocket: one JSON object a frame."""

from abc import abstractmethod
from functools import cache
from typing import Annotated, Any, Literal, Union

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from charlie.core.errors import BadBet, CharlieError
from charlie.core.moves import Move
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


class Ping(_Command):
    """Ask for a `pong`. A browser cannot send the websocket's own ping."""

    type: Literal["ping"] = "ping"


class Sit(_Command):
    """Take a free seat, for the next round."""

    type: Literal["sit"] = "sit"


class Leave(_Command):
    """Give up the seat. Hands in play stand, and are settled first."""

    type: Literal["leave"] = "leave"


class BoxBet(_Command):
    """The bet on a further box."""

    chips: int
    side_bets: dict[str, int] = Field(default_factory=dict)


class PlaceBet(_Command):
    """Bet on the next round, or change the bet before the deal, on one box or several."""

    type: Literal["bet"] = "bet"
    chips: int
    side_bets: dict[str, int] = Field(default_factory=dict)
    more_boxes: list[BoxBet] = Field(default_factory=list)


class TopUp(_Command):
    """Bring a stack that lasts up to this many chips, from the next round that is dealt."""

    type: Literal["top_up"] = "top_up"
    chips: int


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


class Answer(_Command):
    """A command that answers the turn of that number."""

    turn: int

    def hand(self) -> int | None:
        """The hand that it is for, in a game that numbers its hands."""
        return None

    @abstractmethod
    def answer(self) -> object:
        """What the round is given."""


class MakeMove(Answer):
    """Answer a `decision` in a guest game. `cents` is for an action that takes an amount."""

    type: Literal["move"] = "move"
    action: str
    cents: int | None = None

    def answer(self) -> Move:
        return Move(self.action, self.cents)


class Advise(_Command):
    """Ask the table's advisor about one's own current decision.

    With `prices`, the solver supplies EVs if the advisor gives none.
    """

    type: Literal["advise"] = "advise"
    hand_id: int | None = None
    prices: bool = False


Command = (
    Hello | Ping | Sit | Leave | PlaceBet | TopUp | SitOut | SetAway | SetAutoplay | Answer | Advise
)

_AT_EVERY_TABLE = (Hello, Ping, Sit, Leave, PlaceBet, TopUp, SitOut, SetAway, SetAutoplay)


@cache
def commands_with(answers: tuple[type[Answer], ...]) -> TypeAdapter[Command]:
    """The commands of a table whose game takes these answers; with none, it takes `move`."""
    kinds: Any = Union[(*_AT_EVERY_TABLE, *(answers or (MakeMove,)), Advise)]
    return TypeAdapter(Annotated[kinds, Field(discriminator="type")])


def parse_command(frame: str, commands: TypeAdapter[Command]) -> Command:
    """Read a text frame, or raise an error that names what is wrong with it."""
    try:
        return commands.validate_json(frame)
    except ValidationError as error:
        problems = error.errors(include_url=False)
        first = problems[0]
        about_chips = first["loc"][:1] == ("bet",) and {"chips", "side_bets"} & {*first["loc"]}
        refusal = BadBet if about_chips and first["type"] != "missing" else BadMessage
        raise refusal(explain(problems, skip=1)) from None
