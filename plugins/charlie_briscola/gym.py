"""The Gymnasium environment: `gymnasium.make("charlie_briscola.gym:Briscola-v0")`."""

from charlie.toolkit import require

require("gymnasium")

import gymnasium  # noqa: E402

from charlie_briscola.cards import DECK  # noqa: E402
from charlie_briscola.environment import BriscolaEnv, observation_of  # noqa: E402

__all__ = ["ACTIONS", "BriscolaEnv", "observation_of"]

ACTIONS = DECK

gymnasium.register("Briscola-v0", entry_point="charlie_briscola.gym:BriscolaEnv")
