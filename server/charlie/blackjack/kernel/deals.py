"""Rounds written out one by one, for all that a histogram cannot tell."""

from typing import NamedTuple

import numpy as np

from charlie.blackjack.game.rule_tables import DEALER_BLACKJACK
from charlie.blackjack.kernel.game import Array, Game, borrowed_game
from charlie.blackjack.kernel.rounds import (
    COUNT,
    DEALER,
    INSURED,
    MOST_PLAYS,
    PLAYS_MADE,
    RESULT,
    SEAT_BOXES,
    SLOTS,
    RoundState,
    Sums,
    borrowed_round,
    borrowed_sums,
    play_rounds,
)
from charlie.blackjack.kernel.seats import Seats, borrowed_seats
from charlie.blackjack.kernel.shoe import (
    DUE,
    ROUND_START,
    ROW,
    Shoe,
    at,
    borrowed_shoe,
    start_numbered_shoe,
    whole,
)
from charlie.blackjack.solver.compiled import borrowed, compiled

# The columns of `Deals.rounds`: whether the round starts a shoe, where its cards and its plays
# end, a bit for each box that was insured, and whether the dealer had a blackjack.
STARTS_SHOE, CARDS_END, PLAYS_END, INSURED_BOXES, DEALER_NATURAL = range(5)

_ROUNDS_IN_A_BLOCK = 25_000
_CARDS_IN_A_BLOCK = 200_000
MOST_ROUNDS_IN_A_SHOE = 8 * 52 // 4


class Deals(NamedTuple):
    """Whole shoes' rounds: what was dealt and played. Either engine can write them."""

    rounds: Array  # By round and column.
    boxes: Array  # By round and seat.
    cards: Array  # In the order dealt, the hole card too.
    plays: Array  # The answers to every turn but insurance, as indices in `ACTIONS`.


class Block(NamedTuple):
    """The kernel's deals, with what they came to."""

    deals: Deals
    counts: Array  # By round and seat, less `LOWEST_COUNT`.
    results: Array  # By round and box.

    @classmethod
    def empty(cls, seats: int) -> "Block":
        rounds, cards = _ROUNDS_IN_A_BLOCK + MOST_ROUNDS_IN_A_SHOE, _CARDS_IN_A_BLOCK + 2 * ROW
        boxes, counts = np.zeros((2, rounds, seats), np.int64)
        deals = Deals(np.zeros((rounds, 5), np.int64), boxes, *np.zeros((2, 2 * cards), np.uint8))
        return cls(deals, counts, np.zeros((rounds, SLOTS), np.uint8))

    def first(self, rounds: int) -> "Block":
        """A view of the first rounds."""
        table, boxes, cards, plays = self.deals
        cards, plays = cards[: table[rounds - 1, CARDS_END]], plays[: table[rounds - 1, PLAYS_END]]
        deals = Deals(table[:rounds], boxes[:rounds], cards, plays)
        return Block(deals, self.counts[:rounds], self.results[:rounds])


class Numbering(NamedTuple):
    """For shoes that are the same whoever plays them. Without `ordered` cards, they are not."""

    ordered: Array
    key: Array
    number: Array  # Its one entry counts the shoes so far.


@compiled
def play_block(
    game: Game,
    shoe: Shoe,
    seats: Seats,
    round_: RoundState,
    sums: Sums,
    numbering: Numbering,
    block: Block,
    position: int,
    least: int,
    rounds: int,
) -> tuple[int, int]:
    """Play whole shoes until there are `least` rounds or the block is full, but at most `rounds`.

    Gives the position and the rounds played.
    """
    game, shoe, seats = borrowed_game(game), borrowed_shoe(shoe), borrowed_seats(seats)
    round_, sums, deals = borrowed_round(round_), borrowed_sums(sums), block.deals
    table, boxes, counts = borrowed(deals.rounds), borrowed(deals.boxes), borrowed(block.counts)
    cards, plays, results = borrowed(deals.cards), borrowed(deals.plays), borrowed(block.results)
    ordered, key, number = borrowed(numbering[0]), borrowed(numbering[1]), borrowed(numbering[2])
    slots, one = round_.slots, whole(1)
    cards_end = plays_end = 0
    for row in range(rounds):
        starts_shoe = position >= shoe.marks[DUE]
        if starts_shoe and (
            row >= min(least, _ROUNDS_IN_A_BLOCK) or cards_end >= _CARDS_IN_A_BLOCK
        ):
            return position, row
        if starts_shoe and len(ordered):
            start_numbered_shoe(shoe, ordered, key, number[0])
            number[0] += 1
        position = play_rounds(game, shoe, seats, round_, sums, position, one)
        for place in range(shoe.marks[ROUND_START], position):
            cards[at(cards_end)] = shoe.cards[at(place)]
            cards_end += 1
        for play in range(min(slots[PLAYS_MADE], MOST_PLAYS)):
            plays[at(plays_end)] = round_.plays[at(play)]
            plays_end += 1
        dealt = insured = 0
        for seat in range(boxes.shape[1]):
            boxes[row, seat], counts[row, seat] = (
                slots[at(SEAT_BOXES + seat)],
                slots[at(COUNT + seat)],
            )
            dealt += boxes[row, seat]
        for box in range(dealt):
            results[row, box] = slots[at(RESULT + box)]
            insured |= slots[at(INSURED + box)] << box
        table[row, STARTS_SHOE], table[row, CARDS_END] = starts_shoe, cards_end
        table[row, PLAYS_END], table[row, INSURED_BOXES] = plays_end, insured
        table[row, DEALER_NATURAL] = slots[DEALER] == DEALER_BLACKJACK
    return position, rounds
