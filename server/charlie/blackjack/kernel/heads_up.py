"""A shortcut for one seat's ordinary rounds, on two shoes at once.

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
    INSURED,
    NO_CARD,
    NO_CARDS,
    NO_RESULT,
    RANKS,
    RESULTS,
    SHOWDOWNS,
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
    showdown_of,
)
from charlie.blackjack.kernel.rounds import (
    RoundState,
    Sums,
    borrowed_round,
    borrowed_sums,
    play_rounds,
)
from charlie.blackjack.kernel.seats import CHART, COLUMNS, INSURES, Seats, borrowed_seats
from charlie.blackjack.kernel.shoe import (
    COUNTS,
    DUE,
    READY,
    ROW,
    Shoe,
    at,
    begin_round,
    borrowed_shoe,
    count_index,
    tag_of,
    whole,
)
from charlie.blackjack.solver.compiled import borrowed, compiled, piece

# The first steps are taken whether or not the hand needs them. Few hands need one more.
_PLAYER_STEPS, _MOST_PLAYER_STEPS = 3, 4
_MOST_CARDS = 4 + _MOST_PLAYER_STEPS + LOOK_AHEAD


class Shortcut(NamedTuple):
    """The charts and the hand states as one table.

    An entry is `RANKS` times a row, plus 1 if the step took the card.

    The first `ENDINGS` rows of a block are finished hands, and the rest are the states.
    """

    steps: Array  # By block, row and card. A block holds a column of a chart; the first stands.
    first: Array  # By first and second card.
    blocks: Array  # By count and upcard: where its block starts, plus 1 to insure.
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


def fuse(rules: CompiledRules, seats: Seats) -> Shortcut:
    """The shortcut for a lone seat."""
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
    # Charts for different counts share most of their columns, and fewer blocks stay in the cache.
    columns, block_of = np.unique(seats.plays.reshape(-1, states), axis=0, return_inverse=True)
    actions = np.vstack([np.full(states, STAND), columns])
    steps = np.empty((len(actions), ENDINGS + states, RANKS), np.uint16)
    steps[:, :ENDINGS] = np.arange(ENDINGS)[:, None] * RANKS
    steps[:, ENDINGS:] = by_action[actions, np.arange(states)]
    first = (row[after[after[NO_CARDS]]] * RANKS).astype(np.uint16)
    by_count, blocks = seats.by_count.reshape(COUNTS, COLUMNS), np.zeros((COUNTS, RANKS), np.uint32)
    insures = by_count[:, [INSURES]] * (game.insurable >> np.arange(10) & 1)
    blocks[:, :10] = (1 + block_of.reshape(-1, 10)[by_count[:, CHART]]) * steps[0].size + insures
    return Shortcut(steps.ravel(), first.ravel(), blocks.ravel(), bool((blocks != blocks[0]).any()))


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
    """Play `rounds` rounds in each lane, for a seat that never sits out, and add them to `sums`."""
    ordinary = np.zeros((2, COUNTS, SHOWDOWNS), np.uint32)
    _play_lanes(game, lanes, like, seats, shortcut, round_, sums, ordinary.ravel(), rounds)
    insured, count, showdown = np.nonzero(ordinary)
    times, insurance = (
        ordinary[insured, count, showdown],
        INSURED * DEALER_DRAWS + showdown % DEALER_DRAWS,
    )
    results = NO_RESULT + game.gain[showdown] + insured * game.gain[insurance]
    np.add.at(sums.results, count * RESULTS + results, times)
    np.add.at(sums.showdowns, showdown, times)


@compiled
def _play_lanes(
    game: Game,
    lanes: Lanes,
    like: Shoe,
    seats: Seats,
    shortcut: Shortcut,
    round_: RoundState,
    sums: Sums,
    ordinary: Array,
    rounds: int,
) -> None:
    """Within a round each lookup waits for the one before, so the CPU has room for other lanes.

    `ordinary` counts the shortcut's rounds, by whether they were insured, count and showdown.
    """
    game, seats, round_ = borrowed_game(game), borrowed_seats(seats), borrowed_round(round_)
    like, sums, ordinary = borrowed_shoe(like), borrowed_sums(sums), borrowed(ordinary)
    steps, first, blocks, follows_count = shortcut
    shortcut = Shortcut(borrowed(steps), borrowed(first), borrowed(blocks), follows_count)
    cards, running, marks, random, position = lanes
    lanes = Lanes(
        borrowed(cards), borrowed(running), borrowed(marks), borrowed(random), borrowed(position)
    )
    # Up to here a lane needs no shuffle, and has the cards for any ordinary round.
    clear_until, one = np.zeros_like(position), whole(1)
    for _ in range(rounds):
        for lane in range(len(position)):
            start = lanes.position[at(lane)]
            if start >= clear_until[at(lane)]:
                shoe = shoe_in(lanes, lane, like)
                start = begin_round(shoe, start)
                clear_until[at(lane)] = min(shoe.marks[DUE], shoe.marks[READY] - _MOST_CARDS + 1)
            end = 0
            if start < clear_until[at(lane)]:
                end = _play_if_ordinary(game, lanes, lane, start, like, shortcut, ordinary)
            if not end:
                end = play_rounds(game, shoe_in(lanes, lane, like), seats, round_, sums, start, one)
                clear_until[at(lane)] *= lanes.marks[at(lane), DUE] > 0
            lanes.position[at(lane)] = end


@piece
def _play_if_ordinary(
    game: Game,
    lanes: Lanes,
    lane: int,
    dealt: int,
    like: Shoe,
    shortcut: Shortcut,
    ordinary: Array,
) -> int:
    """The lane's position after the round, or 0 if it is not ordinary and nothing was done."""
    cards, start, unseen = lanes.cards, lane * ROW + dealt, len(like.cards) - dealt
    entry = shortcut.first[at(cards[at(start)] * RANKS + cards[at(start + 2)])]
    upcard = cards[at(start + 1)]
    hole = cards[at(start + 3)] if game.peeks else NO_CARD
    dealer = first_dealer_state(game, upcard, hole)
    ahead = position = start + 3 + game.peeks

    block, may_play = whole(shortcut.blocks[upcard]), ended_by_peek(dealer) - 1 & ~1
    insured, hole_tag = block & 1, tag_of(like, 0, hole) if shortcut.follows_count else 0
    for step in range(_MOST_PLAYER_STEPS):
        if shortcut.follows_count:
            count = count_index(
                like, 0, lanes.running[at(ahead + step)] - hole_tag, unseen - 3 - step
            )
            block = whole(shortcut.blocks[at(count * RANKS + upcard)])
            insured = insured if step else block & 1
        entry = shortcut.steps[at((block & may_play) + cards[at(ahead + step)] + (entry & ~1))]
        position += entry & 1
        if step + 1 >= _PLAYER_STEPS and entry < ENDINGS * RANKS:
            break
    ending = entry >> 4

    if not game.peeks:
        dealer = dealer_with_card(game, dealer, cards[at(position)])
        position += 1
    position, dealer = dealer_draws_ahead(game, cards, position, dealer, ending & WAITING)
    while (ending >= ENDINGS) | (dealer >= DEALER_DRAWS):
        if ending >= ENDINGS or position == start + _MOST_CARDS:
            return 0
        dealer = dealer_with_card(game, dealer, cards[at(position)])
        position += 1
    count = count_index(like, 0, lanes.running[at(start)], unseen)
    ordinary[at((insured * COUNTS + count) * SHOWDOWNS) + showdown_of(ending, dealer)] += 1
    return int(position - lane * ROW)
