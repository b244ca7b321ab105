"""A hold'em table's keys, and the betting that they open a hand with."""

from collections.abc import Sequence
from typing import Any, Self

from pydantic import Field, model_validator

from charlie.games import CENTS, GameSettings
from charlie_holdem.betting import Betting

_MOST_BLIND = 10**6
# A buy-in runs between these numbers of big blinds, unless the table says otherwise.
_LEAST_BLINDS, _FULL_BLINDS = 20, 100


class Settings(GameSettings):
    """All are whole chips. `stake` is the full buy-in. Keys left out follow from the blinds."""

    stake: int = Field(200, ge=1, le=10**9)
    min_buy_in: int = Field(40, ge=1)
    small_blind: int = Field(1, ge=1, le=_MOST_BLIND)
    big_blind: int = Field(2, ge=1, le=_MOST_BLIND)
    ante: int = Field(0, ge=0, le=_MOST_BLIND)

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: dict[str, Any]) -> dict[str, Any]:
        usable = {key: value for key, value in given.items() if type(value) is int and value > 0}
        big = min(usable.get("big_blind", 2 * usable.get("small_blind", 1)), _MOST_BLIND)
        stake = usable.get(
            "stake", max(_FULL_BLINDS * big, min(usable.get("min_buy_in", 0), 10**9))
        )
        blinds = {"small_blind": max(big // 2, 1), "big_blind": big}
        return {**blinds, "stake": stake, "min_buy_in": min(_LEAST_BLINDS * big, stake), **given}

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        # With equal blinds, other programs would read a heads-up hand's actions in another order.
        if self.small_blind >= self.big_blind:
            raise ValueError(
                f"small_blind ({self.small_blind}) must be less than big_blind ({self.big_blind})"
            )
        for lesser, greater in (
            ("big_blind", "stake"),
            ("big_blind", "min_buy_in"),
            ("min_buy_in", "stake"),
        ):
            if (low := getattr(self, lesser)) > (high := getattr(self, greater)):
                raise ValueError(f"{lesser} ({low:,}) cannot be more than {greater} ({high:,})")
        return self


def blind_places(players: int) -> tuple[int, int]:
    """The places of the small and the big blind. Heads-up, the button posts the small one."""
    return (1, 0) if players == 2 else (0, 1)


def opening_betting(settings: Settings, stacks_cents: Sequence[int]) -> Betting:
    """A hand's betting, with the antes and blinds posted."""
    players, big_cents = len(stacks_cents), settings.big_blind * CENTS
    blinds, (small, big) = [0] * players, blind_places(players)
    blinds[small], blinds[big] = settings.small_blind * CENTS, big_cents
    return Betting(stacks_cents, [settings.ante * CENTS] * players, blinds, big_cents)
