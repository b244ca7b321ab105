"""The Gymnasium environment: `gymnasium.make("charlie.gym:Charlie-v0")`."""

from charlie.blackjack.learning.extra import require

require("gymnasium")

import gymnasium  # noqa: E402

from charlie.blackjack.kernel.decisions import ANSWERS  # noqa: E402
from charlie.blackjack.learning.environment.design import observation_of  # noqa: E402
from charlie.blackjack.learning.environment.single import CharlieEnv  # noqa: E402

__all__ = ["ACTIONS", "CharlieEnv", "observation_of"]

ACTIONS = ANSWERS

gymnasium.register(
    "Charlie-v0",
    entry_point="charlie.gym:CharlieEnv",
    vector_entry_point="charlie.learning.environment.vector:CharlieVectorEnv",
)
