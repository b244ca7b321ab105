"""Effects of removal: what one card of each rank is worth to the player."""

from collections.abc import Sequence

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.hands import RANK_LETTERS
from charlie.blackjack.solver.optimal import game_value
from charlie.blackjack.solver.shoes import checked_shoe, without


def removal_effects(rules: Rules, shoe: Sequence[int] | None = None) -> dict[str, float]:
    """The change in a round's EV when one card leaves the shoe, for each rank that it holds."""
    counts = checked_shoe(shoe, rules)
    whole = game_value(rules, counts)
    return {
        letter: game_value(rules, without(counts, rank)) - whole
        for rank, letter in enumerate(RANK_LETTERS)
        if counts[rank]
    }
