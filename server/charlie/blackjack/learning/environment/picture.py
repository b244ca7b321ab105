"""A round as a picture, for `render_mode="rgb_array"`."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch
from numpy.typing import NDArray

from charlie.blackjack.game.cards import SUITS, Card
from charlie.blackjack.game.dealer import dealer_peeks
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.round import Round

# Lengths are in pixels, from the top left. Video encoders want multiples of 16.
WIDTH, HEIGHT = 640, 400
_DPI = 100
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 60, 84, 8
_DEALER_TOP, _PLAYER_TOP, _PROMPT_TOP = 44, 204, 368
_FELT, _PAPER, _BACK, _INK, _RED, _GOLD = (
    "#14533c", "#fbfaf5", "#27477a", "#1c2321", "#b3261e", "#f4cf63"
)  # fmt: skip
_SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))


def picture_of(
    round_: Round | None, bets: Sequence[int], *, suits: bool = True
) -> NDArray[np.uint8]:
    """The table as its player sees it, by row, column and colour. With no round, it asks a bet."""
    figure = Figure((WIDTH / _DPI, HEIGHT / _DPI), _DPI, facecolor=_FELT)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
    axes.set_axis_off()
    if round_ is None:
        _write(axes, WIDTH / 2, HEIGHT / 2, f"Bet {' or '.join(map(str, bets))}", _GOLD, 18)
    else:
        _draw_dealer(axes, round_, suits)
        _draw_player(axes, round_, suits)
    canvas = FigureCanvasAgg(figure)
    pixels, _ = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    return np.frombuffer(pixels, np.uint8).reshape(HEIGHT, WIDTH, 4)[..., :3].copy()


def _draw_dealer(axes: Axes, round_: Round, suits: bool) -> None:
    cards: Sequence[Card | None]
    if round_.turn or round_.voided:
        face_down = [None] if dealer_peeks(round_.rules) else []
        cards, caption = [round_.cards[1], *face_down], "Dealer"
    else:
        dealer = round_.as_seen_by(round_.stakes[0]).dealer
        cards, caption = dealer.cards, f"Dealer: {_total(dealer)}"
    _write(axes, WIDTH / 2, _DEALER_TOP - 20, caption, _PAPER)
    _draw_cards(axes, cards, WIDTH / 2, _DEALER_TOP, WIDTH, suits)


def _draw_player(axes: Axes, round_: Round, suits: bool) -> None:
    hands, turn = round_.stakes[0].hands, round_.turn
    room = WIDTH / len(hands)
    for place, hand in enumerate(hands):
        middle, bottom = room * (place + 0.5), _PLAYER_TOP + _CARD_HEIGHT
        colour = _GOLD if turn and turn.hand_id == hand.hand_id else _PAPER
        _draw_cards(axes, hand.cards, middle, _PLAYER_TOP, room, suits)
        _write(axes, middle, bottom + 20, _total(hand.freeze()), colour)
        _write(axes, middle, bottom + 44, hand.outcome or "", colour)
    if turn:
        _write(axes, WIDTH / 2, _PROMPT_TOP, f"{', '.join(turn.actions)}?", _GOLD)
    elif round_.voided:
        _write(axes, WIDTH / 2, _PROMPT_TOP, "The cards ran out, so the round is void", _GOLD)


def _draw_cards(
    axes: Axes, cards: Sequence[Card | None], middle: float, top: int, room: float, suits: bool
) -> None:
    """A row of cards, which overlap if they lack room. None is a card that is face down."""
    gaps = max(len(cards) - 1, 1)
    step = min(_CARD_WIDTH + _GAP, (room - _CARD_WIDTH - 2 * _GAP) / gaps)
    left = middle - (step * (len(cards) - 1) + _CARD_WIDTH) / 2
    for place, card in enumerate(cards):
        x, paint = left + place * step, _PAPER if card else _BACK
        shape = FancyBboxPatch((x, top), _CARD_WIDTH, _CARD_HEIGHT, "round,pad=0,rounding_size=6")
        shape.set(facecolor=paint, edgecolor=_INK, zorder=place)
        axes.add_patch(shape)
        if card:
            ink = _RED if card.is_red else _INK
            face = card.rank.replace("T", "10") + (f"\n{_SUIT_SIGNS[card.suit]}" if suits else "")
            axes.text(x + 4, top + 6, face, color=ink, size=15, va="top", zorder=place + 0.5)


def _total(hand: Hand) -> str:
    return f"{'soft ' * hand.soft}{hand.total}"


def _write(axes: Axes, x: float, y: float, text: str, colour: str, size: int = 13) -> None:
    axes.text(x, y, text, color=colour, size=size, ha="center", va="center")
