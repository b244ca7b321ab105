"""Published figures for card counts."""

from charlie import Rules
from charlie.blackjack.strategy.systems import hi_lo

# Betting correlation, playing efficiency and insurance correlation, from Blackjack Apprenticeship.
RATINGS = {
    "hi-lo": (0.97, 0.51, 0.76),
    "ko": (0.98, 0.55, 0.78),
    "zen": (0.96, 0.63, 0.85),
    "omega-2": (0.92, 0.67, 0.85),
    "halves": (0.99, 0.56, 0.72),
    "red-7": (0.98, 0.54, 0.78),
    "hi-opt-2": (0.91, 0.67, 0.91),
}
# Peter Griffin's effects of removal for A to T, in percent, and his game.
REMOVAL = (-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0, -0.18, -0.51)
REMOVAL_RULES = Rules(decks=1, double_after_split=False)


def gaps_from_the_illustrious_18(indices):
    """How far each derived index is from the published one. A missing play raises `KeyError`."""
    published = hi_lo(Rules())
    derived = {(p.kind, p.value, p.upcard, p.action, p.below): p.index for p in indices.gains}
    gaps = [
        derived[p.kind, p.value, p.upcard, p.action, p.below] - p.index for p in published.plays
    ]
    return [abs(gap) for gap in (*gaps, indices.insure_at - published.insure_at)]
