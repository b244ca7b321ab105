"""The kernel's shoe, and the counts that follow it.

Cards are shuffled ahead of the deal in a loop without branches, and running counts are summed
along them then. The position of the next card is passed from piece to piece, not stored.

A card is its rank. In a shoe with suits it is a face: the rank, plus `RANKS` times a number that
tells the cards of that rank apart.
"""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from charlie.blackjack.game.cards import DECK, SUITS, full_shoe
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.game import NO_CARD, RANKS, Array
from charlie.blackjack.solver.compiled import borrowed, piece, rare_piece
from charlie.blackjack.strategy.counts import HIGHEST_COUNT, LOWEST_COUNT, Count

COUNTS = HIGHEST_COUNT - LOWEST_COUNT + 1

# `marks`: how far the cards are shuffled, where the round began, the position from which a
# shuffle is due, and whether the round ran out of cards.
READY, ROUND_START, DUE, VOID = range(4)

ROW = 512
_FACES = 256
_FRACTION_BITS = 40
# It is more than the rounding of a scale can lose, and less than any true remainder.
_NUDGE = 1 << 19
_ONE, _HALF = 1 << _FRACTION_BITS, 1 << _FRACTION_BITS - 1
# What is added before flooring a count, and what more if the count is negative.
_BIASES = {
    "floor": (_NUDGE, 0),
    "truncate": (_NUDGE, _ONE - 2 * _NUDGE),
    "round": (_HALF + _NUDGE, -2 * _NUDGE),
}

FACE_OF = {
    card: card.value - 1 + RANKS * (SUITS.index(card.suit) + 4 * max("TJQK".find(card.rank), 0))
    for card in DECK
}
_AHEAD = 10
_LOW_HALF: Any = np.uint64(0xFFFFFFFF)


class Shoe(NamedTuple):
    """A shoe's cards, its generator, and the counts along it, which are in points."""

    cards: Array
    marks: Array
    random: Array
    tags: Array  # By counter and card.
    running: Array  # By counter and position.
    scale: Array  # By counter and cards unseen: what to multiply by, in `_FRACTION_BITS`.
    bias: Array  # By counter: its two `_BIASES`.
    cut_card: int


def random_state(seed: int | str) -> Array:
    """The state of NumPy's SFC64 generator for a seed. Any two seeds give independent streams."""
    entropy = int.from_bytes(hashlib.sha256(str(seed).encode()).digest())
    return np.array(np.random.SFC64(entropy).state["state"]["state"], np.uint64)


def new_shoe(
    rules: Rules, seed: int | str, counters: Sequence[tuple[Count, bool]] = (), suited: bool = False
) -> Shoe:
    """A shoe that is due for its first shuffle. A counter is a count, and if it is for bets."""
    tags = np.zeros((len(counters), _FACES), np.int64)
    running = np.zeros((len(counters), ROW), np.int64)
    scale = np.zeros((len(counters) + 1, ROW), np.int64)
    for row, (count, betting) in enumerate(counters):
        for card, points in count.points(betting=betting).items():
            tags[row, FACE_OF[card]] = points
        running[row, 0] = count.first_points(rules.decks, None)
        scale[row] = [2 * _ONE // count.divisor(unseen) for unseen in range(ROW)]
    cards = np.repeat(np.arange(10, dtype=np.uint8), full_shoe(rules.decks))
    if suited:
        # In the same order of ranks, so that suits change no rank that a seed deals.
        cards = np.array(sorted([*FACE_OF.values()] * rules.decks, key=NO_CARD.__and__), np.uint8)
    return Shoe(
        cards,
        np.zeros(4, np.int64),
        random_state(seed),
        tags.ravel(),
        running.ravel(),
        scale.ravel(),
        np.array([_BIASES[count.rounding] for count, _ in counters], np.int64).ravel(),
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
        borrowed(like.bias),
        cut_card,
    )


@piece
def at(index: int) -> int:
    """An index that numba need not check for being negative."""
    return np.uint64(index)  # type: ignore[return-value]


@piece
def whole(number: Any) -> int:
    """A number as a 64-bit variable. A literal or a narrower type would compile its taker again."""
    return np.int64(number)  # type: ignore[return-value]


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
    last = min(at(end), size)
    while place < last:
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
    low = second & _LOW_HALF
    # The first test is implied by the second, and all but always spares its division.
    if low < at(ROW * ROW) and low < at(1 << 32) % (choices * (choices - at(1))):
        return place
    _swap(cards, place, place + (first >> at(32)))
    _swap(cards, place + at(1), place + at(1) + (second >> at(32)))
    return place + at(2)


@piece
def _swap(cards: Array, one: int, other: int) -> None:
    cards[one], cards[other] = cards[other], cards[one]


@piece
def _count_along(shoe: Shoe, begin: int, end: int) -> None:
    # LLVM would unroll a `range` of counters, which adds three seconds to the first compiling.
    # So a row of zeros ends `scale`.
    counter = 0
    while shoe.scale[at(counter * ROW)]:
        total = shoe.running[at(counter * ROW + begin)]
        for place in range(begin, end):
            total += shoe.tags[at(counter * _FACES + shoe.cards[at(place)])]
            shoe.running[at(counter * ROW + place + 1)] = total
        counter += 1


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
    """The next card's rank, and the position after it."""
    if position >= shoe.marks[READY]:
        position = _replenish(shoe, position)
    return shoe.cards[at(position)] & NO_CARD, position + 1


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
def tag_of(shoe: Shoe, counter: int, face: int) -> int:
    """A card's points. `NO_CARD` has none."""
    return int(shoe.tags[at(counter * _FACES + face)])


@piece
def count_index(shoe: Shoe, counter: int, running: int, unseen: int) -> int:
    """The count less `LOWEST_COUNT`, for a running count in points."""
    bias = shoe.bias[at(2 * counter)] + (running >> 63 & shoe.bias[at(2 * counter + 1)])
    count = (running * shoe.scale[at(counter * ROW + unseen)] + bias) >> _FRACTION_BITS
    return int(min(max(count, LOWEST_COUNT), HIGHEST_COUNT) - LOWEST_COUNT)


@piece
def count_at(shoe: Shoe, counter: int, position: int, hole_face: int) -> int:
    """The `count_index` at a position, while the hole card is face down unless it is `NO_CARD`."""
    running = shoe.running[at(counter * ROW + position)] - tag_of(shoe, counter, hole_face)
    return count_index(shoe, counter, running, len(shoe.cards) - position + (hole_face != NO_CARD))


@rare_piece
def start_numbered_shoe(shoe: Shoe, ordered: Array, key: Array, number: int) -> None:
    """Make the next shuffle depend on `key` and `number` alone, and not on any play before it."""
    for place in range(len(ordered)):
        shoe.cards[at(place)] = ordered[at(place)]
    a, b, c, counter = key[0], key[1], key[2] + at(number), key[3]
    # SFC64 asks for twelve steps, to mix a seed that differs by little from another.
    for _ in range(12):
        _, a, b, c, counter = next_random(a, b, c, counter)
    shoe.random[0], shoe.random[1], shoe.random[2], shoe.random[3] = a, b, c, counter
