"""The bodies of the coach's routes."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.rules import MAX_BOXES
from charlie.core.money import MAX_CHIPS

MOST_FILE_BYTES = 64 * 1024
OWN_FILE = "file"

MarkKind = Literal["running", "decks", "true", "bet"]
_Chips = Annotated[int, Field(ge=1, le=MAX_CHIPS)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class CoachSettings(_Request):
    """How a player counts and bets. `system` is a bundled one's name, or "file" for `file_text`.

    `ramp` is a spread such as "1-8", steps such as "2=2, 4=8", or empty for the system's own.
    """

    at_table: bool = False
    system: str = Field(default="hi-lo", max_length=40)
    file_name: str = Field(default="", max_length=255)
    file_text: str = Field(default="", max_length=MOST_FILE_BYTES)
    ramp: str = Field(default="", max_length=400)
    deck_estimate: float = 0.5
    ask_every: int = Field(default=3, ge=0, le=100)


class CountFileUpload(_Request):
    """`POST /coach/count-file`: a file's bytes, as the player's editor saved them."""

    base64: str


@dataclass(frozen=True, slots=True)
class CountFileText:
    """A count file that was read without fault."""

    file_text: str


class CoachedTable(_Request):
    """A table's terms. `rules` are changes to `classic`."""

    rules: dict[str, Any] = Field(default_factory=dict)
    min_bet: _Chips = 1
    max_bet: _Chips = MAX_CHIPS


class SystemQuery(CoachedTable):
    """`POST /coach/system`."""

    settings: CoachSettings = CoachSettings()


class CoachedShoe(CoachedTable):
    """A table's terms, and the cards that it has shown since the shuffle."""

    seen: list[Card] = Field(max_length=5000)
    composition: dict[Card, Annotated[int, Field(ge=0, le=5000)]] | None = None


class CountAnswer(CoachedShoe):
    """`POST /me/coach/answers`. An `id` is counted once, however often it is sent."""

    id: str = Field(pattern=r"^[\w.:-]{1,64}$")
    kind: Literal["running", "decks", "true"]
    given: float = Field(ge=-10_000, le=10_000)


class PlacedBets(CoachedShoe):
    """`POST /me/coach/bets`: the chips on each box, and the bankroll that they came from."""

    id: str = Field(pattern=r"^[\w.:-]{1,64}$")
    bets: list[_Chips] = Field(min_length=1, max_length=MAX_BOXES)
    bankroll: int = Field(default=MAX_CHIPS, ge=1)


class OpenPlay(CoachedShoe):
    """`POST /me/coach/plays`: a decision. `seen` includes its cards."""

    cards: list[Card] = Field(min_length=2, max_length=22)
    upcard: Card
    actions: list[Action] = Field(min_length=1, max_length=len(Action))
    from_split: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    """The verdict on an answer or a bet. `count` is the one that the ramp went by."""

    kind: MarkKind
    right: bool
    expected: float
    count: int
    cost_cents: int


@dataclass(frozen=True, slots=True)
class SystemPlay:
    """A system's `action` at `count`. Each play in `accepted` is marked right.

    `index` is the nearest count at which the play changes, or null if the count never changes it.
    """

    system: str
    true_count: bool
    count: int
    index: int | None
    action: Action
    accepted: list[Action]


@dataclass(frozen=True, slots=True)
class IndexHand:
    """A hand that turns on `index`, with its play at the counts on either side of that."""

    cards: list[Card]
    upcard: Card
    offered: list[Action]
    index: int
    plays: dict[int, Action]


@dataclass(frozen=True, slots=True)
class CountingSystem:
    """A player's system at one table. `ramp` has the chips to bet from each count up."""

    title: str
    tags: dict[str, float]
    initial: float
    true_count: bool
    rounding: Literal["floor", "truncate", "round"]
    deck_estimate: float
    deck_tolerance: float
    decks: int
    ramp: list[tuple[int, int]]
    index_hands: list[IndexHand]
    titles: dict[str, str]


BODIES = (CoachSettings, CountFileText, Mark, SystemPlay, CountingSystem)
REQUESTS = (CountFileUpload, CountAnswer, PlacedBets, OpenPlay)
