"""Whole rounds for one to seven seats that play by tables."""

from typing import NamedTuple

from charlie.blackjack.game.rules import MAX_SEATS
from charlie.blackjack.kernel.game import (
    NO_CARDS,
    NO_RESULT,
    RANKS,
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
from charlie.blackjack.kernel.shoe import (
    COUNTS,
    DUE,
    ROUND_START,
    VOID,
    Shoe,
    at,
    begin_round,
    borrowed_shoe,
    count_index,
    draw,
)
from charlie.blackjack.solver.compiled import borrowed, compiled, piece

# The result of a seat that sat out, or whose round was void.
NOT_PLAYED = RESULTS - 1
VOIDS, TRACED_RESULTS, TRACED_CARDS = range(3)


class Seats(NamedTuple):
    """The playbooks. Seat `n` is the shoe's counter `n`."""

    plays: Array  # By chart, upcard and state.
    chart: Array  # By seat and count.
    bets: Array  # By seat and count: whether it plays the round.
    insures: Array  # By seat and count.


class RoundState(NamedTuple):
    """The round in progress, by seat."""

    counts: Array
    state: Array
    ended: Array
    result: Array
    endings: Array


class Sums(NamedTuple):
    """Histograms, and a trace of every round if `trace_results` has room for one."""

    results: Array  # By seat, count and result.
    showdowns: Array  # By seat and showdown.
    trace_results: Array  # By round and seat: the count and result, as an index in `results`.
    trace_cards: Array
    marks: Array  # By `VOIDS`, `TRACED_RESULTS` and `TRACED_CARDS`.


@piece
def borrowed_seats(seats: Seats) -> Seats:
    """The seats with their arrays `borrowed`."""
    plays, chart, bets, insures = seats
    return Seats(borrowed(plays), borrowed(chart), borrowed(bets), borrowed(insures))


@piece
def borrowed_round(round_: RoundState) -> RoundState:
    """The round in progress with its arrays `borrowed`."""
    counts, state, ended, result, endings = round_
    return RoundState(
        borrowed(counts), borrowed(state), borrowed(ended), borrowed(result), borrowed(endings)
    )


@piece
def borrowed_sums(sums: Sums) -> Sums:
    """The sums with their arrays `borrowed`."""
    results, showdowns, traced, cards, marks = sums
    return Sums(
        borrowed(results), borrowed(showdowns), borrowed(traced), borrowed(cards), borrowed(marks)
    )


@compiled
def play_rounds(
    game: Game, shoe: Shoe, seats: Seats, round_: RoundState, sums: Sums, position: int, rounds: int
) -> int:
    """Play on from `position` in the shoe, and return the new one."""
    game, shoe, seats = borrowed_game(game), borrowed_shoe(shoe), borrowed_seats(seats)
    round_, sums = borrowed_round(round_), borrowed_sums(sums)
    for _ in range(rounds):
        position = begin_round(shoe, position)
        playing = 0
        for seat in range(len(round_.state)):
            count = round_.counts[seat] = count_index(shoe, seat, position, 0, 0)
            round_.result[seat] = NOT_PLAYED
            playing |= seats.bets[at(seat * COUNTS + count)] << seat
        # Only a companion comes after the last seat, and it gives way to a full table.
        if playing == (2 << MAX_SEATS) - 1:
            playing >>= 1
        if playing:
            position, dealer, insured = _play_round(game, shoe, seats, round_, position, playing)
            if shoe.marks[VOID]:
                sums.marks[VOIDS] += 1
                position = len(shoe.cards)
            else:
                _settle(game, round_, sums, dealer, playing, insured)
        else:
            shoe.marks[DUE] = 0
        for seat in range(len(round_.state)):
            add_result(sums, seat, round_.counts[seat], round_.result[seat])
        if len(sums.trace_results):
            _trace(shoe, round_, sums, position)
    return position


@piece
def _play_round(
    game: Game, shoe: Shoe, seats: Seats, round_: RoundState, position: int, playing: int
) -> tuple[int, int, int]:
    """`playing` has a bit for each seat. Return the position, the dealer, and who insured."""
    for seat in range(len(round_.state)):
        if playing >> seat & 1:
            card, position = draw(shoe, position)
            round_.state[seat] = with_card(game, NO_CARDS, card)
    upcard, position = draw(shoe, position)
    for seat in range(len(round_.state)):
        if playing >> seat & 1:
            card, position = draw(shoe, position)
            round_.state[seat] = with_card(game, round_.state[seat], card)
    hole, position = deal_hole_card(game, shoe, position)
    dealer = first_dealer_state(game, upcard, hole)

    insured = 0
    if offers_insurance(game, upcard):
        for seat in range(len(round_.state)):
            insured |= seats.insures[count_in_play(game, shoe, seat, position, hole)] << seat

    waiting = 0
    for seat in range(len(round_.state)):
        if playing >> seat & 1:
            progress, first = (round_.state[seat], 0, 0, 0), seat * MOST_HANDS
            while progress[0] != FINISHED:
                chart = seats.chart[count_in_play(game, shoe, seat, position, hole)]
                action = seats.plays[at((chart * 10 + upcard) * len(game.ending) + progress[0])]
                if ended_by_peek(dealer):
                    action = STAND
                position, progress = take_action(
                    game, shoe, position, progress, action, round_.endings, first
                )
            round_.ended[seat] = progress[1]
            waiting |= waiting_bit(round_.endings, first, progress[1])
    position, dealer = play_dealer(game, shoe, position, dealer, waiting)
    return position, dealer, insured


@piece
def _settle(
    game: Game, round_: RoundState, sums: Sums, dealer: int, playing: int, insured: int
) -> None:
    for seat in range(len(round_.state)):
        if playing >> seat & 1:
            result = NO_RESULT + (insured >> seat & 1) * game.gain[insurance_showdown(dealer)]
            extra = 0
            for hand in range(round_.ended[seat]):
                ending = round_.endings[at(seat * MOST_HANDS + hand)]
                add_showdown(sums, seat, ending, dealer)
                showdown, extra = showdown_in_box(game, ending, dealer, extra)
                result += game.gain[showdown]
            round_.result[seat] = result


@piece
def count_in_play(game: Game, shoe: Shoe, seat: int, position: int, hole: int) -> int:
    """An index by seat and count, while any hole card is face down."""
    hole_tag = shoe.tags[at(seat * RANKS + hole)]
    return at(seat * COUNTS + count_index(shoe, seat, position, game.peeks, hole_tag))


@piece
def add_showdown(sums: Sums, seat: int, ending: int, dealer: int) -> None:
    """Count a settled hand."""
    sums.showdowns[at(seat * SHOWDOWNS) + showdown_of(ending, dealer)] += 1


@piece
def add_result(sums: Sums, seat: int, count: int, result: int) -> None:
    """Count a seat's result in a round that began at this count."""
    sums.results[at((seat * COUNTS + count) * RESULTS + result)] += 1


@piece
def _trace(shoe: Shoe, round_: RoundState, sums: Sums, position: int) -> None:
    marks = sums.marks
    for seat in range(len(round_.state)):
        index = (seat * COUNTS + round_.counts[seat]) * RESULTS + round_.result[seat]
        sums.trace_results[at(marks[TRACED_RESULTS])] = index
        marks[TRACED_RESULTS] += 1
    for place in range(shoe.marks[ROUND_START], position):
        sums.trace_cards[at(marks[TRACED_CARDS])] = shoe.cards[at(place)]
        marks[TRACED_CARDS] += 1
