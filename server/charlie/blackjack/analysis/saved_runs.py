"""Reading back what `simulate --json` wrote, as far as pricing needs it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from charlie.blackjack.analysis.result_types import TableResult
from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.core.errors import CharlieError, brief
from charlie.core.problems import explain
from charlie.files.text import decode_text

MAX_BYTES = 8 << 20

Run = TableResult | Mapping[str, Any] | str | os.PathLike[str]


class BadRun(CharlieError, ValueError):
    """Something that is not a saved simulation."""

    code = "bad_run"


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _AtCount(_Part):
    count: int
    rounds_dealt: int = Field(ge=0)
    rounds_played: int = Field(ge=0)
    net_cents: int
    initial_bets_cents: int = Field(ge=0)
    sd: float | None
    boxes: float = Field(default=1, ge=1)
    luck_cents: float | None = None


class _LuckFree(_Part):
    win_per_100: float
    win_per_100_se: float | None
    gain: float | None


class SavedSeat(_Part):
    """A seat of a saved run."""

    bot: str
    bankroll_cents: int = Field(gt=0)
    spread: int = Field(ge=1)
    win_per_100: float | None
    win_per_100_se: float | None
    sd_per_100: float | None
    by_count: list[_AtCount]
    side_bets: dict[str, Any]
    luck_free: _LuckFree | None = None

    @property
    def luck_gain(self) -> float | None:
        return (self.luck_free.gain or 1) if self.luck_free else None

    def tally(self) -> SeatTally:
        """The main game's sums by count, as if each count's bets had all been alike."""
        tally = SeatTally()
        for row in self.by_count:
            tally.counts[row.count] = row.rounds_dealt
            tally.luck_free.luck_by_count[row.count] = row.luck_cents or 0
            if rounds := row.rounds_played:
                bet = row.initial_bets_cents // rounds
                squares = ((row.sd or 0) * bet) ** 2 * (rounds - 1) + row.net_cents**2 / rounds
                part = tally.by_count[row.count] = Tally()
                part.add_many(rounds, bet, row.net_cents, round(squares))
                tally.extra_boxes[row.count] = round((row.boxes - 1) * rounds)
        return tally


class SavedRun(_Part):
    """A saved run."""

    min_bet: int = Field(ge=1)
    max_bet: int = Field(ge=1)
    seats: list[SavedSeat] = Field(min_length=1)


def read_run(run: Run) -> SavedRun:
    """A run from its result, its JSON values, or the file that holds them."""
    name = "this"
    try:
        if isinstance(run, str | os.PathLike):
            name = str(run)
            with Path(run).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
            if len(data) > MAX_BYTES:
                raise BadRun(f"{name} is over {MAX_BYTES >> 20} MB, so it is not a saved run")
            return SavedRun.model_validate_json(decode_text(data))
        return SavedRun.model_validate(run.to_dict() if isinstance(run, TableResult) else run)
    except OSError as error:
        raise BadRun(f"cannot read {brief(name)}: {error.strerror}") from None
    except ValidationError as error:
        raise BadRun(
            f"{name} is not a run that `charlie simulate --report run.json` saved: "
            f"{explain(error.errors()[:1])}"
        ) from None
