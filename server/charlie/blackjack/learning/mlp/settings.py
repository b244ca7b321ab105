"""What a Q-learning run can be told."""

from dataclasses import dataclass

from charlie.core.errors import CharlieError, brief, unknown

REWARDS = ("chips", "win")
MOST_UPDATES = 10**7


@dataclass(frozen=True, slots=True)
class Settings:
    rounds: int = 40_000_000
    updates: int = 4_000
    discount: float = 1.0
    reward: str = "chips"

    def __post_init__(self) -> None:
        if not 0 <= self.discount <= 1:
            raise CharlieError(f"--discount must be from 0 to 1, not {brief(self.discount)}")
        if self.reward not in REWARDS:
            raise CharlieError(unknown("reward", self.reward, REWARDS))
        if self.updates > MOST_UPDATES:
            raise CharlieError(f"--updates can be at most {MOST_UPDATES:,}, not {self.updates:,}")
