"""The table session: the one place that takes any game's round from the deal to its result.

It has no clock and no socket. The house steps it between its waits, and headless tables call
`play_round`, so a bot meets the same game everywhere.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Protocol, TypeVar

from charlie.core.errors import IllegalAction
from charlie.core.events import BettingOpened, Event, Told


class Offer(Protocol):
    """The event that asks a seat to decide. Each decision has its own `turn` number."""

    seat: int
    turn: int
    seconds_left: float | None

    @property
    def actions(self) -> Sequence[str]: ...

    @property
    def silence(self) -> Any:
        """What is played for a seat that gives no answer."""

    def check(self, answer: object) -> Any:
        """The move that `answer` names. Raises `IllegalAction` unless it is on offer."""


class Stake(Protocol):
    """A seat's part in a round. `net_cents` is set when the round is settled."""

    seat: int
    net_cents: int


class Round(Protocol):
    """One round of a game. Each command gives its events, or raises and changes nothing."""

    voided: bool

    @property
    def stakes(self) -> Sequence[Stake]:
        """In the order that the round's record lists them."""

    @property
    def turn(self) -> Offer | None:
        """The decision that is awaited, if any."""

    def deal(self) -> Sequence[Told]: ...

    def play(self, answer: Any, /) -> Sequence[Told]: ...

    def settle(self) -> Sequence[Told]: ...

    def void(self, reason: str) -> Sequence[Told]: ...

    def show_clock(self, seconds: float) -> None:
        """Put the time allowed on the event that offers the open turn."""

    def describe_turn(self) -> str:
        """Who must decide, for an error message."""


RoundT = TypeVar("RoundT", bound=Round)


class Dealing(Protocol[RoundT]):
    """What a game keeps at a table from round to round, such as a shoe or the players' stacks."""

    def shuffle_if_due(self) -> Event | None:
        """Called before bets are taken. The event, if any, tells the table of a shuffle."""

    def new_round(self, stakes: Any, /) -> RoundT: ...

    def discard(self, round_: RoundT, /) -> None:
        """Clear a settled or void round away."""


class Session(Generic[RoundT]):
    """A table's rounds, in order: `open_betting`, `deal`, `play` each turn, `settle`, `finish`."""

    round: RoundT  # The one that began last.

    def __init__(self, dealing: Dealing[RoundT]) -> None:
        self._dealing = dealing

    def open_betting(self) -> list[Event]:
        """Shuffle if that is due, so that players know of it when they bet."""
        shuffled = self._dealing.shuffle_if_due()
        return [shuffled, BettingOpened()] if shuffled else [BettingOpened()]

    def begin(self, stakes: Sequence[Stake]) -> RoundT:
        """Make the next round, which is not dealt yet. Raises if the stakes cannot be played."""
        self.round = self._dealing.new_round(stakes)
        return self.round

    def deal(self) -> Sequence[Told]:
        """Deal the round that has begun, up to its first decision."""
        return self.round.deal()

    def play(self, answer: object) -> Sequence[Told]:
        """Answer the open turn. `None` is silence, which is also what a faulty bot plays."""
        round_ = self.round
        if round_.turn is None:
            raise IllegalAction("there is no decision to make")
        return round_.play(round_.turn.silence if answer is None else answer)

    def settle(self) -> Sequence[Told]:
        """Work out the result, once no turn is open. A void round has none."""
        round_ = self.round
        return () if round_.voided else round_.settle()

    def void(self, reason: str) -> Sequence[Told]:
        """Call the round off, even one that is settled. Nobody wins or loses anything."""
        return self.round.void(reason)

    def finish(self) -> None:
        """Make the round's result final, and clear it away."""
        self._dealing.discard(self.round)

    def play_round(
        self,
        stakes: Sequence[Stake],
        decide: Callable[[RoundT], object],
        hear: Callable[[Sequence[Told]], object] | None = None,
    ) -> RoundT:
        """Begin a round, and play it out."""
        self.begin(stakes)
        return self.play_out(decide, hear)

    def play_out(
        self,
        decide: Callable[[RoundT], object],
        hear: Callable[[Sequence[Told]], object] | None = None,
    ) -> RoundT:
        """Take the round from deal to end. `decide` answers turns, and `hear` gets events."""
        round_ = self.round
        told = round_.deal()
        while True:
            if hear:
                hear(told)
            if (offer := round_.turn) is None:
                break
            answer = decide(round_)
            told = round_.play(offer.silence if answer is None else answer)
        told = () if round_.voided else round_.settle()
        if hear:
            hear(told)
        self._dealing.discard(round_)
        return round_
