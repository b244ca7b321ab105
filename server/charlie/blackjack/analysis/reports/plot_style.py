"""One look for every report's plots, as SVG for a page or as a PNG."""

import io
import re
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import matplotlib.rcsetup
import matplotlib.style
from matplotlib.figure import Figure

from charlie.blackjack.analysis.reports.page import Html
from charlie.blackjack.strategy.chart_layout import INK

FELT, RED, MUTED, PALE = "#14533c", "#b5402f", "#5b6662", "#b9d2c5"
SERIES = ("#1b7a57", "#c98a12", "#3569a8", RED, "#7a52a1", "#2a9aa5", "#6b6f3a")

_STYLE: dict[str, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": "#c5ccc8",
    "axes.grid": True,
    "axes.labelcolor": MUTED,
    "axes.prop_cycle": matplotlib.rcsetup.cycler(color=SERIES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "figure.constrained_layout.use": True,
    "font.size": 9,
    "grid.color": "#eceeec",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "charlie",
    "text.color": INK,
    "text.parse_math": False,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
}
# matplotlib's settings belong to the whole process.
_DRAWING = threading.Lock()

Draw = Callable[[Figure], object]


def png(draw: Draw, inches: tuple[float, float]) -> bytes:
    data = io.BytesIO()
    with _figure(inches) as figure:
        draw(figure)
        figure.savefig(data, format="png", dpi=130)
    return data.getvalue()


def inline_svg(draw: Draw, inches: tuple[float, float], name: str, description: str) -> Html:
    """An `<svg>` element. `name` keeps its ids apart from those of the page's other plots."""
    data = io.StringIO()
    with _figure(inches) as figure:
        draw(figure)
        figure.savefig(
            data, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
        )
    body = data.getvalue().partition("<svg")[2].partition(">")[2]
    body = re.sub(
        r"<[^>]+>", lambda tag: re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{name}-", tag[0]), body
    )
    box = f"0 0 {72 * inches[0]:g} {72 * inches[1]:g}"
    return Html(f'<svg viewBox="{box}" role="img" aria-label="{escape(description)}">{body}')


def picture(draw: Draw, inches: tuple[float, float], form: str, description: str) -> bytes:
    """A file's contents: SVG if `form`, a suffix or a format's name, says so, else PNG."""
    if form.lower().lstrip(".") != "svg":
        return png(draw, inches)
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    svg = inline_svg(draw, inches, "plot", description)
    return str(svg).replace("<svg", f"<svg {spaces}", 1).encode()


def label(text: str, most: int = 60) -> str:
    r"""Someone's text, cut to fit a title or a legend.

    >>> label("a\nb" + "c" * 9, most=6)
    'a bcc…'
    """
    line = "".join(c if c.isprintable() else " " for c in text)
    return line if len(line) <= most else f"{line[: most - 1]}…"


@contextmanager
def _figure(inches: tuple[float, float]) -> Iterator[Figure]:
    with _DRAWING, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield Figure(inches)
