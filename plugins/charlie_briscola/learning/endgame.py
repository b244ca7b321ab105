"""Exact play once the stock is gone, when each player can work out the other's hand."""

from collections.abc import Callable

import numpy as np

from charlie_briscola.learning import batch
from charlie_briscola.learning.batch import TRICKS, Games
from charlie_briscola.learning.features import Floats

Worth = Callable[[Floats], Floats]


def slot_values(games: Games, worth: Worth = batch.outcomes, slips: float = 0) -> Floats:
    """For each game and each card of its mover, the `worth` of seat 0's final points.

    Both play their best from then on, but seat 1 plays at random with the chance `slips`.
    """
    held = batch.cards_in_hand(games)
    after = games.repeat(held)
    batch.play(after, np.tile(np.arange(held), len(games)))
    return values(after, worth, slips).reshape(-1, held)


def values(games: Games, worth: Worth = batch.outcomes, slips: float = 0) -> Floats:
    """The same for each game as it stands."""
    if games["trick"][0] == TRICKS:
        return worth(games["points"][:, 0].astype(np.float32))
    # NumPy is far quicker down a few long rows than along many short ones.
    by_slot = slot_values(games, worth, slips).T.copy()
    others_choice = (1 - slips) * by_slot.min(axis=0) + slips * by_slot.mean(axis=0)
    return np.where(games["mover"] == 0, by_slot.max(axis=0), others_choice)  # type: ignore[no-any-return]
