"""Rounds for a player whose values move with two forecasts, such as the recurrent network.

In practice every action is tried on the same cards, and in a real round the best one is played.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rule_tables import WAITING
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.game import (
    ACTIONS,
    HIT,
    NO_CARD,
    STAND,
    Array,
    CompiledRules,
    Game,
    borrowed_game,
)
from charlie.blackjack.kernel.pieces import (
    FINISHED,
    MOST_HANDS,
    box_bets_won,
    deal_one_seat,
    ended_by_peek,
    first_dealer_state,
    insurance_showdown,
    offers_insurance,
    play_dealer,
    showdown_of,
    take_action,
    waiting_bit,
    with_card,
)
from charlie.blackjack.kernel.shoe import (
    DUE,
    VOID,
    Shoe,
    at,
    begin_round,
    borrowed_shoe,
    draw,
    shoe_like,
)
from charlie.blackjack.solver.compiled import borrowed, compiled, piece
from charlie.blackjack.solver.hands import ACE

DEALS = 64
# What practice sums for each shoe state.
WON, INSURANCE_WON, INSURANCE_OFFERS = range(3)

_ACTIONS = len(ACTIONS)
# Practice deals begin a fixed distance apart, so that no deal's start depends on the cards.
_STRIDE = 4
_DEALS_PER_EXPLORATION = 8


class Seat(NamedTuple):
    """How the player's values are found from a hand's state, and room for its box."""

    rows: Array  # By state: the row of the values.
    offered: Array  # By upcard and state: a bit for each action.
    endings: Array


def new_seat(rules: CompiledRules, row_of: Callable[[Hand, Rules], int]) -> Seat:
    """A seat whose hands have the rows that `row_of` gives."""
    return Seat(
        np.array([row_of(state.hand, rules.rules) for state in rules.states]),
        rules.offered(ACTIONS) @ (1 << np.arange(_ACTIONS)),
        np.zeros(MOST_HANDS, np.int64),
    )


@piece
def _borrowed_seat(seat: Seat) -> Seat:
    return Seat(borrowed(seat.rows), borrowed(seat.offered), borrowed(seat.endings))


# The upcard, and the two forecasts.
View = tuple[int, float, float]


@piece
def _best(seat: Seat, values: Array, state: int, view: View) -> int:
    upcard, edge, insurance = view
    row, up, offered = at(seat.rows[at(state)]), at(upcard), seat.offered[at(upcard), at(state)]
    best, most = STAND, 0.0
    for action in range(HIT, _ACTIONS):
        if offered >> action & 1:
            gain = values[row, up, action, 0]
            gain += values[row, up, action, 1] * edge + values[row, up, action, 2] * insurance
            if gain > most:
                best, most = action, gain
    return best


@piece
def _play_out(
    game: Game,
    shoe: Shoe,
    seat: Seat,
    values: Array,
    view: View,
    position: int,
    state: int,
    action: int,
) -> tuple[int, int]:
    """Take the action, then the best ones. Gives the position and the number of hands."""
    progress = (state, 0, 0, 0)
    while True:
        position, progress = take_action(game, shoe, position, progress, action, seat.endings, 0)
        if progress[0] == FINISHED:
            return position, progress[1]
        action = _best(seat, values, progress[0], view)


@compiled
def practise(
    game: Game,
    like: Shoe,
    seat: Seat,
    values: Array,
    shoes: Array,
    depths: Array,
    forecasts: Array,
    results: Array,
    moments: Array,
) -> None:
    """Play `DEALS` rounds from what is left of each shoe at each of its rising `depths`.

    `moments` gathers the normal equations that `values` are fitted by. The shoes are reordered.
    """
    game, like, seat = borrowed_game(game), borrowed_shoe(like), _borrowed_seat(seat)
    values, moments = borrowed(values), borrowed(moments)
    for index in range(len(shoes)):
        # Deepest first: shuffling a shoe's tail leaves the same cards in every longer tail.
        for step in range(depths.shape[1] - 1, -1, -1):
            left = shoes[index][depths[index, step] :]
            # A deal that reaches the last card goes on from the first.
            shoe = shoe_like(like, left, like.marks, like.random, len(left))
            edge, insurance = forecasts[index, step, 0], forecasts[index, step, 1]
            start = len(left)
            for deal in range(DEALS):
                if start >= len(left):
                    shoe.marks[DUE] = 0
                    start = begin_round(shoe, 0)
                position, state, upcard, hole = deal_one_seat(game, shoe, start)
                dealer = first_dealer_state(game, upcard, hole)
                plays = not ended_by_peek(dealer)
                start += _STRIDE
                # The dealer draws first, which changes no odds and is the same for every action.
                position, dealer = play_dealer(game, shoe, position, dealer, WAITING)
                if upcard == ACE:
                    results[index, step, INSURANCE_WON] += game.bets_won[insurance_showdown(dealer)]
                    results[index, step, INSURANCE_OFFERS] += 1
                view = (upcard, edge, insurance)
                explores = deal % _DEALS_PER_EXPLORATION == 0
                results[index, step, WON] += _try_everything(
                    game,
                    shoe,
                    seat,
                    values,
                    moments,
                    view,
                    (position, state, dealer, plays),
                    explores,
                )


@piece
def _try_everything(
    game: Game,
    shoe: Shoe,
    seat: Seat,
    values: Array,
    moments: Array,
    view: View,
    deal: tuple[int, int, int, bool],
    explores: bool,
) -> float:
    """Try each action on the same cards, here and after each hit. Gives what its own play won."""
    position, state, dealer, plays = deal
    upcard, edge, insurance = view
    won = game.bets_won[showdown_of(game.ending[at(state)], dealer)]
    first = True
    while seat.offered[at(upcard), at(state)] and plays:
        offered, best = seat.offered[at(upcard), at(state)], _best(seat, values, state, view)
        standing = game.bets_won[showdown_of(game.ending[at(state)], dealer)]
        for action in range(HIT, _ACTIONS):
            if offered >> action & 1:
                _, hands = _play_out(game, shoe, seat, values, view, position, state, action)
                result = box_bets_won(game, seat.endings, hands, dealer)
                if first and action == best:
                    won = result
                sums = moments[at(seat.rows[at(state)]), at(upcard), action]
                for term, feature in enumerate((1.0, edge, insurance)):
                    sums[term, 0] += feature
                    sums[term, 1] += feature * edge
                    sums[term, 2] += feature * insurance
                    sums[term, 3] += feature * (result - standing)
        if not (offered >> HIT & 1 and (best == HIT or explores)):
            break
        card, position = draw(shoe, position)
        state, first = with_card(game, state, card), False
    return float(won)


class Tables(NamedTuple):
    """Heads-up tables, a row each. `cards` before `seen` are in the order they were shown."""

    cards: Array
    marks: Array
    random: Array
    seen: Array
    won: Array


@compiled
def play_round(
    game: Game, like: Shoe, seat: Seat, values: Array, tables: Tables, forecasts: Array
) -> None:
    """One real round at each table. `seen` returns to 0 where a shuffle comes next."""
    game, like, seat = borrowed_game(game), borrowed_shoe(like), _borrowed_seat(seat)
    values = borrowed(values)
    for table in range(len(tables.seen)):
        shoe = shoe_like(
            like, tables.cards[table], tables.marks[table], tables.random[table], like.cut_card
        )
        cards, marks, start = shoe.cards, shoe.marks, begin_round(shoe, tables.seen[table])
        dealt, state, upcard, hole = deal_one_seat(game, shoe, start)
        dealer = first_dealer_state(game, upcard, hole)
        view = (upcard, forecasts[table, 0], forecasts[table, 1])
        action = STAND if ended_by_peek(dealer) else _best(seat, values, state, view)
        played, hands = _play_out(game, shoe, seat, values, view, dealt, state, action)
        waiting = waiting_bit(seat.endings, 0, hands)
        position, dealer = play_dealer(game, shoe, played, dealer, waiting)
        won = box_bets_won(game, seat.endings, hands, dealer)
        if offers_insurance(game, upcard) and view[2] > 0:
            won += game.bets_won[insurance_showdown(dealer)]
        tables.won[table] = 0.0 if marks[VOID] else won
        if position >= marks[DUE]:
            position = marks[DUE] = 0
        elif hole != NO_CARD:  # The hole card was shown after the player's cards.
            for place in range(dealt, played):
                cards[place - 1], cards[place] = cards[place], cards[place - 1]
        tables.seen[table] = position


@compiled
def count_between(cards: Array, begin: Array, end: Array, counts: Array) -> None:
    """Add each row's cards from `begin` to `end` to its `counts` by rank."""
    for row in range(len(cards)):
        for place in range(begin[row], end[row]):
            counts[row, at(cards[row, at(place)])] += 1
