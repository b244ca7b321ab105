"""Whole rounds for one to seven seats that play by tables."""

from typing import NamedTuple

from charlie.blackjack.game.rules import MAX_SEATS
from charlie.blackjack.kernel.game import (
    DEALER_BLACKJACK,
    DEALER_DRAWS,
    ENDINGS,
    NO_CARD,
    NO_CARDS,
    NO_RESULT,
    RANKS,
    RESULTS,
    STAND,
    Array,
    Game,
)
from charlie.blackjack.kernel.pieces import (
    FINISHED,
    MOST_HANDS,
    dealer_with_card,
    insurance_gain,
    play_dealer,
    take_action,
    waiting_bit,
    with_card,
)
from charlie.blackjack.kernel.shoe import (
    COUNTS,
    DUE,
    ROUND_START,
    VOID,
    Shoe,
    at,
    begin_round,
    count_index,
    draw,
)
from charlie.blackjack.solver.compiled import kernel, piece
from charlie.blackjack.solver.hands import ACE

SHOWDOWNS = ENDINGS * DEALER_DRAWS
# The result of a seat that sat out, or whose round was void.
NOT_PLAYED = RESULTS - 1
VOIDS, TRACED_RESULTS, TRACED_CARDS = range(3)


class Seats(NamedTuple):
    """The playbooks. Seat `n` is the shoe's counter `n`."""

    plays: Array  # By chart, upcard and state.
    chart: Array  # By seat and count.
    bets: Array  # By seat and count: whether it plays the round.
    insures: Array  # By seat and count.


class Felt(NamedTuple):
    """The round in progress, by seat."""

    counts: Array
    state: Array
    ended: Array
    result: Array
    endings: Array


class Sums(NamedTuple):
    """Histograms, and a trace of every round if `trace_results` has room for one."""

    results: Array  # By seat, count and result.
    showdowns: Array  # By seat and index in `game.gain`.
    trace_results: Array  # By round and seat: the count and result, as an index in `results`.
    trace_cards: Array
    marks: Array  # By `VOIDS`, `TRACED_RESULTS` and `TRACED_CARDS`.


@kernel
def play_rounds(
    game: Game, shoe: Shoe, seats: Seats, felt: Felt, sums: Sums, position: int, rounds: int
) -> int:
    """Play on from `position` in the shoe, and return the new one."""
    for _ in range(rounds):
        position = begin_round(shoe, position)
        playing = 0
        for seat in range(len(felt.state)):
            count = felt.counts[seat] = count_index(shoe, seat, position, 0, 0)
            felt.result[seat] = NOT_PLAYED
            playing |= seats.bets[at(seat * COUNTS + count)] << seat
        # Only a companion comes after the last seat, and it gives way to a full table.
        if playing == (2 << MAX_SEATS) - 1:
            playing >>= 1
        if playing:
            position, dealer, insured = _play_round(game, shoe, seats, felt, position, playing)
            if shoe.marks[VOID]:
                sums.marks[VOIDS] += 1
                position = len(shoe.cards)
            else:
                _settle(game, felt, sums, dealer, playing, insured)
        else:
            shoe.marks[DUE] = 0
        for seat in range(len(felt.state)):
            add_result(sums, seat, felt.counts[seat], felt.result[seat])
        if len(sums.trace_results):
            _trace(shoe, felt, sums, position)
    return position


@piece
def _play_round(
    game: Game, shoe: Shoe, seats: Seats, felt: Felt, position: int, playing: int
) -> tuple[int, int, int]:
    """`playing` has a bit for each seat. Return the position, the dealer, and who insured."""
    for seat in range(len(felt.state)):
        if playing >> seat & 1:
            card, position = draw(shoe, position)
            felt.state[seat] = with_card(game, NO_CARDS, card)
    upcard, position = draw(shoe, position)
    for seat in range(len(felt.state)):
        if playing >> seat & 1:
            card, position = draw(shoe, position)
            felt.state[seat] = with_card(game, felt.state[seat], card)
    hole = NO_CARD
    if game.peeks:
        hole, position = draw(shoe, position)
    dealer = dealer_with_card(game, DEALER_DRAWS + upcard, hole)

    insured = 0
    if game.insurance and upcard == ACE:
        for seat in range(len(felt.state)):
            insured |= seats.insures[count_in_play(game, shoe, seat, position, hole)] << seat

    waiting = 0
    for seat in range(len(felt.state)):
        if playing >> seat & 1:
            progress, first = (felt.state[seat], 0, 0, 0), seat * MOST_HANDS
            while progress[0] != FINISHED:
                chart = seats.chart[count_in_play(game, shoe, seat, position, hole)]
                action = seats.plays[at((chart * 10 + upcard) * len(game.ending) + progress[0])]
                if dealer == DEALER_BLACKJACK:
                    action = STAND
                position, progress = take_action(
                    game, shoe, position, progress, action, felt.endings, first
                )
            felt.ended[seat] = progress[1]
            waiting |= waiting_bit(felt.endings, first, progress[1])
    position, dealer = play_dealer(game, shoe, position, dealer, waiting)
    return position, dealer, insured


@piece
def _settle(game: Game, felt: Felt, sums: Sums, dealer: int, playing: int, insured: int) -> None:
    for seat in range(len(felt.state)):
        if playing >> seat & 1:
            result = NO_RESULT + (insured >> seat & 1) * insurance_gain(dealer)
            for hand in range(felt.ended[seat]):
                ending = felt.endings[at(seat * MOST_HANDS + hand)]
                result += add_showdown(game, sums, seat, ending, dealer)
            felt.result[seat] = result


@piece
def count_in_play(game: Game, shoe: Shoe, seat: int, position: int, hole: int) -> int:
    """An index by seat and count, while any hole card is face down."""
    hole_tag = shoe.tags[at(seat * RANKS + hole)]
    return at(seat * COUNTS + count_index(shoe, seat, position, game.peeks, hole_tag))


@piece
def add_showdown(game: Game, sums: Sums, seat: int, ending: int, dealer: int) -> int:
    """Count a settled hand, and return what it adds to its seat's result."""
    index = ending * DEALER_DRAWS + dealer
    sums.showdowns[at(seat * SHOWDOWNS + index)] += 1
    return int(game.gain[at(index)])


@piece
def add_result(sums: Sums, seat: int, count: int, result: int) -> None:
    sums.results[at((seat * COUNTS + count) * RESULTS + result)] += 1


@piece
def _trace(shoe: Shoe, felt: Felt, sums: Sums, position: int) -> None:
    marks = sums.marks
    for seat in range(len(felt.state)):
        index = (seat * COUNTS + felt.counts[seat]) * RESULTS + felt.result[seat]
        sums.trace_results[at(marks[TRACED_RESULTS])] = index
        marks[TRACED_RESULTS] += 1
    for place in range(shoe.marks[ROUND_START], position):
        sums.trace_cards[at(marks[TRACED_CARDS])] = shoe.cards[at(place)]
        marks[TRACED_CARDS] += 1
