"""A shortcut for one seat's ordinary rounds, on many shoes at once.

A mispredicted branch costs as much as a quarter of a round. So the chart is fused with the hand
states into one table, in which a finished hand absorbs further cards, and a fixed number of cards
is looked up. A round that this does not finish, such as a split, is left to `play_rounds`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from charlie.blackjack.game.rule_tables import DOUBLED, ENDINGS, SURRENDERED, WAITING
from charlie.blackjack.kernel.game import (
    DEALER_DRAWS,
    DOUBLE,
    HIT,
    NO_CARD,
    NO_CARDS,
    NO_RESULT,
    RANKS,
    SPLIT,
    STAND,
    SURRENDER,
    Array,
    CompiledRules,
    Game,
    borrowed_game,
)
from charlie.blackjack.kernel.pieces import (
    LOOK_AHEAD,
    dealer_draws_ahead,
    dealer_with_card,
    ended_by_peek,
    first_dealer_state,
    insurance_showdown,
    offers_insurance,
    showdown_of,
)
from charlie.blackjack.kernel.rounds import (
    RoundState,
    Sums,
    borrowed_round,
    borrowed_sums,
    play_rounds,
    result_index,
)
from charlie.blackjack.kernel.seats import BOXES, CHART, COLUMNS, INSURES, Seats, borrowed_seats
from charlie.blackjack.kernel.shoe import (
    DUE,
    READY,
    ROW,
    Shoe,
    at,
    borrowed_shoe,
    count_index,
    tag_of,
)
from charlie.blackjack.solver.compiled import borrowed, compiled, piece
from charlie.blackjack.strategy.playbook import Playbook

_PLAYER_STEPS = 3
_MOST_CARDS = 4 + _PLAYER_STEPS + LOOK_AHEAD


class Shortcut(NamedTuple):
    """The charts and the hand states as one table.

    An entry is `RANKS` times a row, plus 1 if the step took the card.

    The first `ENDINGS` rows of a block are finished hands, and the rest are the states.
    """

    steps: Array  # By block, row and card. Block 0 always stands; then by chart and upcard.
    first: Array  # By first and second card.
    block_size: int
    follows_count: bool


class Lanes(NamedTuple):
    """Shoes that are played side by side. Each has `ROW` entries of `cards` and of `running`."""

    cards: Array
    running: Array
    marks: Array  # By lane and mark.
    random: Array  # By lane and word.
    position: Array  # By lane.


def new_lanes(shoes: Sequence[Shoe]) -> Lanes:
    """Lanes that start as copies of these new shoes, each of which has one counter."""
    return Lanes(
        np.concatenate([np.pad(shoe.cards, (0, ROW - len(shoe.cards))) for shoe in shoes]),
        np.concatenate([shoe.running for shoe in shoes]),
        np.array([shoe.marks for shoe in shoes]),
        np.array([shoe.random for shoe in shoes]),
        np.zeros(len(shoes), np.int64),
    )


@piece
def shoe_in(lanes: Lanes, lane: int, like: Shoe) -> Shoe:
    """A lane as a shoe, which shares its memory."""
    start = lane * ROW
    return Shoe(
        lanes.cards[start : start + len(like.cards)],
        lanes.marks[lane],
        lanes.random[lane],
        like.tags,
        lanes.running[start : start + ROW],
        like.scale,
        like.bias,
        like.cut_card,
    )


def fuse(rules: CompiledRules, plays: Array, playbook: Playbook) -> Shortcut:
    """The shortcut for `plays`, by chart, upcard and state."""
    game, states = rules.game, len(rules.states)
    after = game.after.reshape(states, RANKS).astype(np.int64)
    ending = game.ending.astype(np.int64)
    row = np.where(game.has_choice, ENDINGS + np.arange(states), ending)
    by_action = np.empty((5, states, RANKS), np.int64)
    by_action[STAND] = ending[:, None] * RANKS
    by_action[HIT] = row[after] * RANKS + 1
    by_action[DOUBLE] = (DOUBLED + ending[after]) * RANKS + 1
    by_action[SURRENDER] = SURRENDERED * RANKS
    # A split goes to a row that never finishes, whatever the chart of a later step would say.
    by_action[SPLIT] = by_action[:, NO_CARDS] = (ENDINGS + NO_CARDS) * RANKS
    actions = np.vstack([np.full(states, STAND), plays.reshape(-1, states)])
    steps = np.empty((len(actions), ENDINGS + states, RANKS), np.uint16)
    steps[:, :ENDINGS] = np.arange(ENDINGS)[:, None] * RANKS
    steps[:, ENDINGS:] = by_action[actions, np.arange(states)]
    first = (row[after[after[NO_CARDS]]] * RANKS).astype(np.uint16)
    follows_count = bool(playbook.charts_from) or playbook.insure_at is not None
    return Shortcut(steps.ravel(), first.ravel(), steps[0].size, follows_count)


@compiled
def play_side_by_side(
    game: Game,
    lanes: Lanes,
    like: Shoe,
    seats: Seats,
    shortcut: Shortcut,
    round_: RoundState,
    sums: Sums,
    rounds: int,
) -> None:
    """Play `rounds` rounds in each lane.

    Within a round each lookup waits for the one before, so the CPU has room for other lanes.
    Those that are not ordinary are played afterwards, so that no branch comes between the lanes.
    """
    game, seats, round_ = borrowed_game(game), borrowed_seats(seats), borrowed_round(round_)
    like, sums = borrowed_shoe(like), borrowed_sums(sums)
    steps, first, block_size, follows_count = shortcut
    shortcut = Shortcut(borrowed(steps), borrowed(first), block_size, follows_count)
    cards, running, marks, random, position = lanes
    lanes = Lanes(
        borrowed(cards), borrowed(running), borrowed(marks), borrowed(random), borrowed(position)
    )
    left_over, one = np.zeros(len(position), np.int64), np.int64(1)
    for _ in range(rounds):
        left = 0
        for lane in range(len(position)):
            left_over[at(left)] = lane
            left += 1 - _play_if_ordinary(game, lanes, lane, like, seats, shortcut, sums)
        for index in range(left):
            lane = left_over[at(index)]
            shoe, start = shoe_in(lanes, lane, like), lanes.position[at(lane)]
            lanes.position[at(lane)] = play_rounds(game, shoe, seats, round_, sums, start, one)


@piece
def _play_if_ordinary(
    game: Game, lanes: Lanes, lane: int, like: Shoe, seats: Seats, shortcut: Shortcut, sums: Sums
) -> int:
    """Play a lane's next round and give 1, or change nothing and give 0."""
    cards, dealt, size = lanes.cards, lanes.position[at(lane)], len(like.cards)
    start = lane * ROW + dealt
    count = count_index(like, 0, lanes.running[at(start)], size - dealt)
    entry = shortcut.first[at(cards[at(start)] * RANKS + cards[at(start + 2)])]
    upcard = cards[at(start + 1)]
    hole = cards[at(start + 3)] if game.peeks else NO_CARD
    dealer = first_dealer_state(game, upcard, hole)
    ahead = position = start + 3 + game.peeks

    insured, may_play = 0, ended_by_peek(dealer) - 1
    if shortcut.follows_count:
        hole_tag = tag_of(like, 0, hole)
        for step in range(_PLAYER_STEPS):
            running, unseen = lanes.running[at(ahead + step)] - hole_tag, size - dealt - 3 - step
            row = count_index(like, 0, running, max(unseen, 0)) * COLUMNS
            if step == 0:
                insured = seats.by_count[at(row + INSURES)] * offers_insurance(game, upcard)
            chart = seats.by_count[at(row + CHART)]
            block = (1 + chart * 10 + upcard) * shortcut.block_size & may_play
            entry = shortcut.steps[at(block + cards[at(ahead + step)] + (entry & ~1))]
            position += entry & 1
    else:
        block = (1 + upcard) * shortcut.block_size & may_play
        for step in range(_PLAYER_STEPS):
            entry = shortcut.steps[at(block + cards[at(ahead + step)] + (entry & ~1))]
            position += entry & 1
    ending = entry >> 4

    if not game.peeks:
        dealer = dealer_with_card(game, dealer, cards[at(position)])
        position += 1
    position, dealer = dealer_draws_ahead(game, cards, position, dealer, ending & WAITING)
    marks = lanes.marks
    ordinary = np.int64(
        (ending < ENDINGS)
        & (dealer < DEALER_DRAWS)
        & (dealt < marks[at(lane), DUE])
        & (dealt + _MOST_CARDS <= marks[at(lane), READY])
        & (seats.by_count[at(count * COLUMNS + BOXES)] > 0)
    )
    # A round that is not ordinary adds 0, to the place of one that stays within the tables.
    showdown, dealer = showdown_of(ending * ordinary, dealer * ordinary), dealer * ordinary
    gain = game.gain[showdown] + insured * game.gain[insurance_showdown(dealer)]
    sums.showdowns[showdown] += ordinary
    sums.results[result_index(0, count, NO_RESULT + gain)] += ordinary
    lanes.position[at(lane)] = dealt + (position - start) * ordinary
    return int(ordinary)
