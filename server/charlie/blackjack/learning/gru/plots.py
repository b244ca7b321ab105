"""The weight that a trained player gives each rank, beside Hi-Lo's."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from charlie.blackjack.analysis.reports import plot_style
from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.learning.gru.policy import Array
from charlie.blackjack.solver.hands import RANK_LETTERS
from charlie.blackjack.strategy.systems import hi_lo
from charlie.files.atomic import write_atomically

HI_LO = np.array(hi_lo(Rules()).count.tags, float)

_TITLE = "The weight of each rank seen"
_INCHES = (8.0, 4.2)


def as_tags(weights: Array) -> Array:
    """Scaled to the same mean square as Hi-Lo's tags, over a deck."""
    size = np.average(weights**2, weights=full_shoe(1)) or 1.0
    tags: Array = weights * np.sqrt(np.average(HI_LO**2, weights=full_shoe(1)) / size)
    return tags


def write_weights(path: Path, tags: Array) -> None:
    def draw(figure: Figure) -> None:
        axes, order, places = figure.subplots(), [*range(1, 10), 0], np.arange(10)
        learned = axes.bar(places - 0.2, tags[order], 0.4, label="Learned")
        axes.bar_label(learned, fmt="{:+.2f}", padding=2, fontsize=7.5)
        axes.bar(places + 0.2, HI_LO[order], 0.4, label="Hi-Lo")
        axes.axhline(0, color=plot_style.MUTED, linewidth=0.8)
        axes.set_xticks(places, [RANK_LETTERS[rank].replace("T", "10 to K") for rank in order])
        axes.set(title=_TITLE, xlabel="Rank", ylabel="Effect on the edge, on Hi-Lo's scale")
        axes.grid(False, axis="x")
        axes.margins(y=0.1)
        axes.legend()

    write_atomically(path, plot_style.picture(draw, _INCHES, path.suffix, _TITLE))
