"""The kernel's shoe, and the counts that follow it.

Cards are shuffled ahead of the deal in a loop without branches, and running counts are summed
along them then. The position of the next card is passed from piece to piece, not stored.
"""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.game import RANKS, Array
from charlie.blackjack.solver.compiled import borrowed, piece, rare_piece
from charlie.blackjack.strategy.playbook import HIGHEST_COUNT, LOWEST_COUNT, Count

COUNTS = HIGHEST_COUNT - LOWEST_COUNT + 1

# `marks`: how far the cards are shuffled, where the round began, the position from which a
# shuffle is due, and whether the round ran out of cards.
READY, ROUND_START, DUE, VOID = range(4)

_ROW = 512
_AHEAD = 10
_LOW_HALF: Any = np.uint64(0xFFFFFFFF)


class Shoe(NamedTuple):
    """A shoe's cards, its generator, and the counts along it, which are in halves."""

    cards: Array
    marks: Array
    random: Array
    tags: Array  # By counter and card.
    running: Array  # By counter and position.
    scale: Array  # By counter and cards unseen: what to multiply by, in units of 2 ** -32.
    cut_card: int


def random_state(seed: int | str) -> Array:
    """The state of NumPy's SFC64 generator for a seed. Any two seeds give independent streams."""
    entropy = int.from_bytes(hashlib.sha256(str(seed).encode()).digest())
    return np.array(np.random.SFC64(entropy).state["state"]["state"], np.uint64)


def new_shoe(rules: Rules, seed: int | str, counts: Sequence[Count] = ()) -> Shoe:
    """A shoe that is due for its first shuffle."""
    tags = np.zeros((len(counts), RANKS), np.int64)
    running = np.zeros((len(counts), _ROW), np.int64)
    scale = np.full((len(counts), _ROW), 1 << 31, np.int64)
    for row, count in enumerate(counts):
        tags[row, :10] = [2 * tag for tag in count.tags]
        running[row, 0] = 2 * count.initial
        if count.true_count:
            scale[row] = (26 << 32) // np.maximum(np.arange(_ROW), 1)
    cards = np.repeat(np.arange(10, dtype=np.uint8), full_shoe(rules.decks))
    marks = np.zeros(4, np.int64)
    return Shoe(
        cards,
        marks,
        random_state(seed),
        tags.ravel(),
        running.ravel(),
        scale.ravel(),
        rules.cut_card,
    )


@piece
def borrowed_shoe(shoe: Shoe) -> Shoe:
    """The shoe with its arrays `borrowed`."""
    return shoe_like(shoe, shoe.cards, shoe.marks, shoe.random, shoe.cut_card)


@piece
def shoe_like(like: Shoe, cards: Array, marks: Array, random: Array, cut_card: int) -> Shoe:
    """A shoe of these arrays and the counts of `like`, all `borrowed`."""
    return Shoe(
        borrowed(cards),
        borrowed(marks),
        borrowed(random),
        borrowed(like.tags),
        borrowed(like.running),
        borrowed(like.scale),
        cut_card,
    )


@piece
def at(index: int) -> int:
    """An index that numba need not check for being negative."""
    return np.uint64(index)  # type: ignore[return-value]


@piece
def next_random(a: int, b: int, c: int, counter: int) -> tuple[int, int, int, int, int]:
    """One step of SFC64: 64 random bits, then the new state."""
    bits = a + b + counter
    turned = (c << at(24)) | (c >> at(40))
    return bits, b ^ (b >> at(11)), c + (c << at(3)), turned + bits, counter + at(1)


@rare_piece
def _shuffle_up_to(shoe: Shoe, end: int) -> None:
    """Go on with Fisher-Yates until at least the cards before `end` are settled."""
    shoe = borrowed_shoe(shoe)
    cards, random, begin = shoe.cards, shoe.random, shoe.marks[READY]
    a, b, c, counter = random[0], random[1], random[2], random[3]
    place, size = at(begin), at(len(cards))
    while place < min(at(end), size):
        bits, a, b, c, counter = next_random(a, b, c, counter)
        place = _pick_two(cards, place, bits >> at(32))
        place = _pick_two(cards, place, bits & _LOW_HALF)
    random[0], random[1], random[2], random[3] = a, b, c, counter
    shoe.marks[READY] = place
    _count_along(shoe, begin, shoe.marks[READY])


@piece
def _pick_two(cards: Array, place: int, bits: int) -> int:
    """Settle two cards with 32 bits, or none, by Lemire's unbiased multiply-and-reject method."""
    choices = at(len(cards)) - place
    if choices < at(2):
        return at(len(cards))
    first = bits * choices
    second = (first & _LOW_HALF) * (choices - at(1))
    low, both = second & _LOW_HALF, choices * (choices - at(1))
    if low < both and low < at(1 << 32) % both:
        return place
    _swap(cards, place, place + (first >> at(32)))
    _swap(cards, place + at(1), place + at(1) + (second >> at(32)))
    return place + at(2)


@piece
def _swap(cards: Array, one: int, other: int) -> None:
    cards[one], cards[other] = cards[other], cards[one]


@piece
def _count_along(shoe: Shoe, begin: int, end: int) -> None:
    for counter in range(len(shoe.tags) // RANKS):
        total = shoe.running[at(counter * _ROW + begin)]
        for place in range(begin, end):
            total += shoe.tags[at(counter * RANKS + shoe.cards[at(place)])]
            shoe.running[at(counter * _ROW + place + 1)] = total


@piece
def begin_round(shoe: Shoe, position: int) -> int:
    """Shuffle if that is due, and return the position of the round's first card."""
    marks = shoe.marks
    if position >= marks[DUE]:
        marks[READY], marks[DUE], marks[VOID] = 0, max(shoe.cut_card, 1), 0
        _shuffle_up_to(shoe, shoe.cut_card + _AHEAD)
        position = 0
    marks[ROUND_START] = position
    return position


@piece
def draw(shoe: Shoe, position: int) -> tuple[int, int]:
    """The next card, and the position after it."""
    if position >= shoe.marks[READY]:
        position = _replenish(shoe, position)
    return int(shoe.cards[at(position)]), position + 1


@rare_piece
def _replenish(shoe: Shoe, position: int) -> int:
    """Shuffle more cards, or the discards if there are no more. Gives the new position."""
    shoe = borrowed_shoe(shoe)
    cards, marks = shoe.cards, shoe.marks
    if position == len(cards):
        start = marks[ROUND_START]
        marks[DUE] = 0
        if start == 0:
            # No discards either. The round is played out on any cards, and then thrown away.
            marks[VOID] = 1
            return 0
        # The cards on the table move to the front, where they still count as seen.
        position -= start
        for place in range(position):
            _swap(cards, place, start + place)
        marks[ROUND_START], marks[READY] = 0, position
        _count_along(shoe, 0, position)
    _shuffle_up_to(shoe, position + _AHEAD)
    return position


@piece
def count_index(shoe: Shoe, counter: int, position: int, hidden: int, hidden_tag: int) -> int:
    """The count less `LOWEST_COUNT`, when `hidden` of the cards dealt are face down."""
    running = shoe.running[at(counter * _ROW + position)] - hidden_tag
    scale = shoe.scale[at(counter * _ROW + len(shoe.cards) - position + hidden)]
    # The nudge is more than the scale's rounding can lose, and less than any true remainder.
    count = (running * scale + (1 << 18)) >> 32
    return int(min(max(count, LOWEST_COUNT), HIGHEST_COUNT) - LOWEST_COUNT)
