"""The compiled rounds: practice, where every action is tried, and play in earnest."""

from typing import NamedTuple

import numpy as np

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.game import (
    ACTIONS,
    DEALER_BLACKJACK,
    DEALER_DRAWS,
    HIT,
    NO_CARD,
    NO_CARDS,
    NO_RESULT,
    STAND,
    WAITING,
    Array,
    Game,
    compile_rules,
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
from charlie.blackjack.kernel.shoe import DUE, VOID, Shoe, at, begin_round, draw
from charlie.blackjack.learning.gru.policy import row_of
from charlie.blackjack.solver.compiled import kernel, piece
from charlie.blackjack.solver.hands import ACE
from charlie.core.money import CENTS

DEALS = 64
# What practice sums for each shoe state.
WON, INSURANCE_WON, INSURANCE_OFFERS = range(3)

_ACTIONS = len(ACTIONS)
_BET_CENTS = 1_000_000 * CENTS
# Practice deals begin a fixed distance apart, so that no deal's start depends on the cards.
_STRIDE = 4
_DEALS_PER_EXPLORATION = 8


class Seat(NamedTuple):
    """The rules as the player meets them."""

    rows: Array  # By state.
    offered: Array  # By state: a bit for each action.
    bets: Array  # Won, indexed as `game.gain` is.
    endings: Array


def new_seat(rules: Rules) -> Seat:
    compiled = compile_rules(rules)
    cents = [compiled.net_cents(NO_RESULT + g, _BET_CENTS) for g in compiled.game.gain.tolist()]
    return Seat(
        np.array([row_of(state.hand, rules) for state in compiled.states]),
        np.array([sum(1 << ACTIONS.index(a) for a in state.offered) for state in compiled.states]),
        np.array(cents) / _BET_CENTS,
        np.zeros(MOST_HANDS, np.int64),
    )


# The upcard, and the two forecasts.
View = tuple[int, float, float]


@piece
def _best(seat: Seat, values: Array, state: int, view: View) -> int:
    upcard, edge, insurance = view
    row, up, offered = at(seat.rows[at(state)]), at(upcard), seat.offered[at(state)]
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


@piece
def _won(seat: Seat, hands: int, dealer: int) -> float:
    won = 0.0
    for hand in range(hands):
        won += seat.bets[at(seat.endings[hand] * DEALER_DRAWS + dealer)]
    return won


@piece
def _deal(game: Game, shoe: Shoe, position: int) -> tuple[int, int, int, int]:
    """The position, the hand's state, the upcard and the dealer's state."""
    first, position = draw(shoe, position)
    upcard, position = draw(shoe, position)
    second, position = draw(shoe, position)
    hole = NO_CARD
    if game.peeks:
        hole, position = draw(shoe, position)
    state = with_card(game, with_card(game, NO_CARDS, first), second)
    return position, state, upcard, dealer_with_card(game, DEALER_DRAWS + upcard, hole)


@kernel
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
    for index in range(len(shoes)):
        # Deepest first: shuffling a shoe's tail leaves the same cards in every longer tail.
        for step in range(depths.shape[1] - 1, -1, -1):
            left = shoes[index][depths[index, step] :]
            # A deal that reaches the last card goes on from the first.
            shoe = Shoe(
                left, like.marks, like.random, like.tags, like.running, like.scale, len(left)
            )
            edge, insurance = forecasts[index, step, 0], forecasts[index, step, 1]
            start = len(left)
            for deal in range(DEALS):
                if start >= len(left):
                    shoe.marks[DUE] = 0
                    start = begin_round(shoe, 0)
                position, state, upcard, dealer = _deal(game, shoe, start)
                start += _STRIDE
                # The dealer draws first, which changes no odds and is the same for every action.
                position, dealer = play_dealer(game, shoe, position, dealer, WAITING)
                if upcard == ACE:
                    results[index, step, INSURANCE_WON] += insurance_gain(dealer) / 2
                    results[index, step, INSURANCE_OFFERS] += 1
                view = (upcard, edge, insurance)
                explores = deal % _DEALS_PER_EXPLORATION == 0
                results[index, step, WON] += _try_everything(
                    game, shoe, seat, values, moments, view, (position, state, dealer), explores
                )


@piece
def _try_everything(
    game: Game,
    shoe: Shoe,
    seat: Seat,
    values: Array,
    moments: Array,
    view: View,
    deal: tuple[int, int, int],
    explores: bool,
) -> float:
    """Try each action on the same cards, here and after each hit. Gives what its own play won."""
    position, state, dealer = deal
    upcard, edge, insurance = view
    won = seat.bets[at(game.ending[at(state)] * DEALER_DRAWS + dealer)]
    first = True
    while seat.offered[at(state)] and not (game.peeks and dealer == DEALER_BLACKJACK):
        offered, best = seat.offered[at(state)], _best(seat, values, state, view)
        standing = seat.bets[at(game.ending[at(state)] * DEALER_DRAWS + dealer)]
        for action in range(HIT, _ACTIONS):
            if offered >> action & 1:
                _, hands = _play_out(game, shoe, seat, values, view, position, state, action)
                result = _won(seat, hands, dealer)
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


@kernel
def play_round(
    game: Game, like: Shoe, seat: Seat, values: Array, tables: Tables, forecasts: Array
) -> None:
    """One real round at each table. `seen` returns to 0 where a shuffle comes next."""
    for table in range(len(tables.seen)):
        cards, marks, random = tables.cards[table], tables.marks[table], tables.random[table]
        shoe = Shoe(cards, marks, random, like.tags, like.running, like.scale, like.cut_card)
        dealt, state, upcard, dealer = _deal(game, shoe, begin_round(shoe, tables.seen[table]))
        view = (upcard, forecasts[table, 0], forecasts[table, 1])
        action = STAND if dealer == DEALER_BLACKJACK else _best(seat, values, state, view)
        played, hands = _play_out(game, shoe, seat, values, view, dealt, state, action)
        waiting = waiting_bit(seat.endings, 0, hands)
        position, dealer = play_dealer(game, shoe, played, dealer, waiting)
        won = _won(seat, hands, dealer)
        if game.insurance and upcard == ACE and view[2] > 0:
            won += insurance_gain(dealer) / 2
        tables.won[table] = 0.0 if marks[VOID] else won
        if position >= marks[DUE]:
            position = marks[DUE] = 0
        elif game.peeks:  # The hole card was shown after the player's cards.
            for place in range(dealt, played):
                cards[place - 1], cards[place] = cards[place], cards[place - 1]
        tables.seen[table] = position


@kernel
def count_between(cards: Array, begin: Array, end: Array, counts: Array) -> None:
    """Add each row's cards from `begin` to `end` to its `counts` by rank."""
    for row in range(len(cards)):
        for place in range(begin[row], end[row]):
            counts[row, at(cards[row, at(place)])] += 1
