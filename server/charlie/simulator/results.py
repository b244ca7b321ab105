"""What a simulation found."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from charlie.game.rules import Rules
from charlie.simulator.tally import SeatTally, Tally


@dataclass(frozen=True, slots=True)
class BetResult:
    """`ev` is `net_cents / initial_bets_cents`. A figure that needs more rounds is `None`."""

    ev: float | None
    se: float | None
    sd: float | None
    net_cents: int
    initial_bets_cents: int
    rounds_played: int


@dataclass(frozen=True, slots=True)
class SeatResult(BetResult):
    """All that a seat won, over its initial main bets. Each part is given over its own stakes."""

    bot: str
    main: BetResult
    side_bets: Mapping[str, BetResult]


@dataclass(frozen=True, slots=True)
class Simulation:
    """The results of a headless table, and what is needed to repeat it."""

    rules: Rules
    shoe: str
    seed: int
    engine: str
    rounds: int
    void_rounds: int
    seconds: float
    seats: tuple[SeatResult, ...]

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `charlie simulate --json`."""
        return asdict(self) | {"seats": [{"bot": seat.bot} | asdict(seat) for seat in self.seats]}


def seat_result(bot: str, tally: SeatTally) -> SeatResult:
    side_bets = {name: _bet_result(side) for name, side in tally.side_bets.items()}
    total = asdict(_bet_result(tally.total))
    return SeatResult(**total, bot=bot, main=_bet_result(tally.main), side_bets=side_bets)


def _bet_result(tally: Tally) -> BetResult:
    return BetResult(tally.ev, tally.se, tally.sd, tally.net, tally.bets, tally.rounds)
