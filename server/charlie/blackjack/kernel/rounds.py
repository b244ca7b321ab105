"""Whole rounds for seats that play by tables, on up to seven boxes."""

from typing import NamedTuple

import numpy as np

from charlie.blackjack.game.rules import MAX_SEATS
from charlie.blackjack.kernel.game import (
    ACTIONS,
    NO_CARD,
    NO_CARDS,
    NO_RESULT,
    RESULTS,
    SHOWDOWNS,
    STAND,
    Array,
    Game,
    borrowed_game,
)
from charlie.blackjack.kernel.pieces import (
    FINISHED,
    MOST_HANDS,
    deal_hole_card,
    ended_by_peek,
    first_dealer_state,
    insurance_showdown,
    offers_insurance,
    play_dealer,
    showdown_in_box,
    showdown_of,
    take_action,
    waiting_bit,
    with_card,
)
from charlie.blackjack.kernel.seats import (
    AT_TABLE,
    BET_COUNTER,
    BOXES,
    CHART,
    COLUMNS,
    ERROR_RATE,
    HABITS,
    INSURES,
    NEW_SHOE,
    PLAY_COUNTER,
    Seats,
    borrowed_seats,
)
from charlie.blackjack.kernel.shoe import (
    COUNTS,
    DUE,
    VOID,
    Shoe,
    at,
    begin_round,
    borrowed_shoe,
    count_at,
    draw,
    next_random,
    random_state,
    whole,
)
from charlie.blackjack.solver.compiled import borrowed, compiled, piece

# The result of a seat that sat out, or whose round was void.
NOT_PLAYED = RESULTS - 1
# No round has more plays than the shoe has cards, and one more for each hand.
MOST_PLAYS = 512

# The rows of `RoundState.slots`, each `SLOTS` long. The first three are by seat: its count at the
# bet, whether it is in the shoe, and its boxes. The next five are by box. The last holds the marks.
SLOTS = 8
COUNT, IN_SHOE, SEAT_BOXES, OWNER, STATE, ENDED, INSURED, RESULT, MARKS = range(0, 9 * SLOTS, SLOTS)
PLAYS_MADE, DEALER, VOIDS = range(MARKS, MARKS + 3)
_ACTIONS = len(ACTIONS)


class RoundState(NamedTuple):
    """The round in progress, or the last one. `random` decides when a seat errs."""

    slots: Array
    endings: Array  # By box and hand.
    plays: Array
    random: Array


class Sums(NamedTuple):
    """Histograms of the rounds played."""

    results: Array  # By seat, count and result, for the seat's first box.
    showdowns: Array  # By seat and showdown.


def new_round_state(seed: int | str) -> RoundState:
    return RoundState(
        np.zeros(MARKS + SLOTS, np.int64),
        np.zeros(SLOTS * MOST_HANDS, np.int64),
        np.zeros(MOST_PLAYS, np.uint8),
        mistakes_state(seed),
    )


def mistakes_state(seed: int | str) -> Array:
    """The state of the generator that decides a stream's mistakes."""
    return random_state(f"{seed}/mistakes")


@piece
def borrowed_round(round_: RoundState) -> RoundState:
    """The round in progress with its arrays `borrowed`."""
    slots, endings, plays, random = round_
    return RoundState(borrowed(slots), borrowed(endings), borrowed(plays), borrowed(random))


@piece
def borrowed_sums(sums: Sums) -> Sums:
    """The sums with their arrays `borrowed`."""
    return Sums(borrowed(sums.results), borrowed(sums.showdowns))


@compiled
def play_rounds(
    game: Game, shoe: Shoe, seats: Seats, round_: RoundState, sums: Sums, position: int, rounds: int
) -> int:
    """Play on from `position` in the shoe, and return the new one.

    Compiled callers must pass `rounds` as a variable, since a literal compiles this again.
    """
    game, shoe, seats = borrowed_game(game), borrowed_shoe(shoe), borrowed_seats(seats)
    round_, sums = borrowed_round(round_), borrowed_sums(sums)
    slots = round_.slots
    for _ in range(rounds):
        position = begin_round(shoe, position)
        boxes = _take_bets(shoe, seats, slots, position)
        slots[PLAYS_MADE] = 0
        if boxes:
            position = _play_round(game, shoe, seats, round_, position, boxes)
            if shoe.marks[VOID]:
                slots[VOIDS] += 1
                position = len(shoe.cards)
            _settle(game, round_, sums, boxes, shoe.marks[VOID])
        else:
            shoe.marks[DUE] = 0
        box = 0
        for seat in range(len(seats.habits) // HABITS):
            held = slots[at(SEAT_BOXES + seat)]
            result = slots[at(RESULT + box)] if held else NOT_PLAYED
            sums.results[result_index(seat, slots[at(COUNT + seat)], result)] += 1
            box += held
    return position


@piece
def _take_bets(shoe: Shoe, seats: Seats, slots: Array, position: int) -> int:
    """Give each seat its boxes, and return how many there are."""
    boxes = 0
    for seat in range(len(seats.habits) // HABITS):
        count = count_at(shoe, seats.habits[at(seat * HABITS + BET_COUNTER)], position, NO_CARD)
        row = (seat * COUNTS + count) * COLUMNS
        was_in = slots[at(IN_SHOE + seat)] if position else NEW_SHOE
        is_in = seats.by_count[at(row + AT_TABLE + was_in)]
        # Only a companion can find the table full, and it gives way.
        held = min(whole(seats.by_count[at(row + BOXES)] * is_in), MAX_SEATS - boxes)
        slots[at(COUNT + seat)], slots[at(IN_SHOE + seat)] = count, is_in
        slots[at(SEAT_BOXES + seat)] = held
        for _ in range(held):
            slots[at(OWNER + boxes)] = seat
            boxes += 1
    return boxes


@piece
def _play_round(
    game: Game, shoe: Shoe, seats: Seats, round_: RoundState, position: int, boxes: int
) -> int:
    slots = round_.slots
    for box in range(boxes):
        card, position = draw(shoe, position)
        slots[at(STATE + box)] = with_card(game, NO_CARDS, card)
    upcard, position = draw(shoe, position)
    for box in range(boxes):
        card, position = draw(shoe, position)
        slots[at(STATE + box)] = with_card(game, slots[at(STATE + box)], card)
    hole, position = deal_hole_card(game, shoe, position)
    hole_face = whole(shoe.cards[at(position - 1)]) if game.peeks else NO_CARD
    dealer = first_dealer_state(game, upcard, hole)

    for box in range(boxes):
        slots[at(INSURED + box)] = 0
        if offers_insurance(game, upcard):
            row = _row_in_play(shoe, seats, slots[at(OWNER + box)], position, hole_face)
            slots[at(INSURED + box)] = seats.by_count[at(row + INSURES)]

    waiting = 0
    for box in range(boxes):
        seat, first = slots[at(OWNER + box)], box * MOST_HANDS
        progress = (slots[at(STATE + box)], 0, 0, 0)
        while progress[0] != FINISHED:
            action, state = STAND, progress[0]
            if game.has_choice[at(state)] and not ended_by_peek(dealer):
                chart = seats.by_count[
                    at(_row_in_play(shoe, seats, seat, position, hole_face) + CHART)
                ]
                action = seats.plays[at((chart * 10 + upcard) * len(game.ending) + state)]
                if _errs(round_.random, seats.habits[at(seat * HABITS + ERROR_RATE)]):
                    action = seats.mistakes[at(state * _ACTIONS + action)]
                round_.plays[at(slots[PLAYS_MADE] % MOST_PLAYS)] = action
                slots[PLAYS_MADE] += 1
            position, progress = take_action(
                game, shoe, position, progress, action, round_.endings, first
            )
        slots[at(ENDED + box)] = progress[1]
        waiting |= waiting_bit(round_.endings, first, progress[1])
    position, slots[DEALER] = play_dealer(game, shoe, position, dealer, waiting)
    return position


@piece
def _row_in_play(shoe: Shoe, seats: Seats, seat: int, position: int, hole_face: int) -> int:
    """Where a seat's row of `by_count` starts, for a decision."""
    counter = seats.habits[at(seat * HABITS + PLAY_COUNTER)]
    return (seat * COUNTS + count_at(shoe, counter, position, hole_face)) * COLUMNS


@piece
def _errs(random: Array, error_rate: int) -> bool:
    if not error_rate:
        return False
    bits, random[0], random[1], random[2], random[3] = next_random(
        random[0], random[1], random[2], random[3]
    )
    return bits >> at(11) < at(error_rate)


@piece
def _settle(game: Game, round_: RoundState, sums: Sums, boxes: int, void: int) -> None:
    slots, dealer = round_.slots, round_.slots[DEALER]
    for box in range(boxes):
        result = NO_RESULT + slots[at(INSURED + box)] * game.gain[insurance_showdown(dealer)]
        extra = 0
        for hand in range(0 if void else slots[at(ENDED + box)]):
            ending = round_.endings[at(box * MOST_HANDS + hand)]
            sums.showdowns[
                at(slots[at(OWNER + box)] * SHOWDOWNS) + showdown_of(ending, dealer)
            ] += 1
            showdown, extra = showdown_in_box(game, ending, dealer, extra)
            result += game.gain[showdown]
        slots[at(RESULT + box)] = NOT_PLAYED if void else result


@piece
def result_index(seat: int, count: int, result: int) -> int:
    """The place in `Sums.results` of a seat's result in a round that began at this count."""
    return at((seat * COUNTS + count) * RESULTS + result)
