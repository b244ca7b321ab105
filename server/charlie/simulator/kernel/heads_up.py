"""A shortcut for one seat's ordinary rounds.

A mispredicted branch costs as much as a quarter of a round. So the chart is fused with the hand
states into one table, in which a finished hand absorbs further cards, and a fixed number of cards
is looked up. A round that this does not finish, such as a split, is left to `play_rounds`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from charlie.simulator.kernel.game import (
    DEALER_BLACKJACK,
    DEALER_DRAWS,
    DOUBLE,
    DOUBLED,
    ENDINGS,
    HIT,
    NO_CARD,
    NO_CARDS,
    NO_RESULT,
    RANKS,
    SPLIT,
    STAND,
    SURRENDER,
    SURRENDERED,
    WAITING,
    Array,
    CompiledRules,
    Game,
)
from charlie.simulator.kernel.pieces import dealer_with_card, insurance_gain
from charlie.simulator.kernel.rounds import (
    Felt,
    Seats,
    Sums,
    add_result,
    add_showdown,
    count_in_play,
    play_rounds,
    trace_cards,
)
from charlie.simulator.kernel.shoe import READY, Shoe, at, begin_round, count_index
from charlie.solver.compiled import kernel, piece
from charlie.solver.hands import ACE
from charlie.strategy.playbook import Playbook

_PLAYER_STEPS = 3
_DEALER_STEPS = 3
_MOST_CARDS = 4 + _PLAYER_STEPS + _DEALER_STEPS


class Shortcut(NamedTuple):
    """An entry is `RANKS` times a row, plus 1 if the step took the card.

    The first `ENDINGS` rows of a block are finished hands, and the rest are the states.
    """

    steps: Array  # By block, row and card. Block 0 always stands; then by chart and upcard.
    first: Array  # By first and second card.
    block_size: int
    follows_count: bool


def fuse(compiled: CompiledRules, plays: Array, playbooks: Sequence[Playbook]) -> Shortcut:
    """The shortcut for `plays`, by chart, upcard and state. It is empty for several seats."""
    game, states = compiled.game, len(compiled.states)
    after = game.after.reshape(states, RANKS).astype(np.int64)
    ending = game.ending.astype(np.int64)
    has_choice = np.array([bool(state.offered) for state in compiled.states])
    row = np.where(has_choice, ENDINGS + np.arange(states), ending)
    by_action = np.empty((5, states, RANKS), np.int64)
    by_action[STAND] = ending[:, None] * RANKS
    by_action[HIT] = row[after] * RANKS + 1
    by_action[DOUBLE] = (DOUBLED + ending[after]) * RANKS + 1
    by_action[SPLIT] = row[:, None] * RANKS
    by_action[SURRENDER] = SURRENDERED * RANKS
    columns = plays.reshape(-1, states) if len(playbooks) == 1 else np.zeros((0, states), np.uint8)
    actions = np.vstack([np.full(states, STAND), columns])
    steps = np.empty((len(actions), ENDINGS + states, RANKS), np.uint16)
    steps[:, :ENDINGS] = np.arange(ENDINGS)[:, None] * RANKS
    steps[:, ENDINGS:] = by_action[actions, np.arange(states)]
    first = (row[after[after[NO_CARDS]]] * RANKS).astype(np.uint16)
    follows_count = bool(playbooks[0].charts_from) or playbooks[0].insure_at is not None
    return Shortcut(steps.ravel(), first.ravel(), steps[0].size, follows_count)


@kernel
def play_table(
    game: Game,
    shoe: Shoe,
    seats: Seats,
    shortcut: Shortcut,
    felt: Felt,
    sums: Sums,
    position: int,
    rounds: int,
) -> int:
    """`play_rounds`, by the shortcut where it applies."""
    while rounds:
        slow = rounds
        if len(felt.state) == 1:
            position, rounds = _play_ordinary(game, shoe, seats, shortcut, sums, position, rounds)
            slow = min(rounds, 1)
        position = play_rounds(game, shoe, seats, felt, sums, position, slow)
        rounds -= slow
    return position


@piece
def _play_ordinary(
    game: Game, shoe: Shoe, seats: Seats, shortcut: Shortcut, sums: Sums, start: int, rounds: int
) -> tuple[int, int]:
    """Play until a round is not ordinary. Return where it starts, and how many are left."""
    cards = shoe.cards
    while rounds:
        start = begin_round(shoe, start)
        count = count_index(shoe, 0, start, 0, 0)
        if start + _MOST_CARDS > shoe.marks[READY] or not seats.bets[at(count)]:
            break
        entry = shortcut.first[at(cards[at(start)] * RANKS + cards[at(start + 2)])]
        upcard = cards[at(start + 1)]
        hole = cards[at(start + 3)] if game.peeks else NO_CARD
        dealer = dealer_with_card(game, DEALER_DRAWS + upcard, hole)
        ahead = position = start + 3 + game.peeks

        insured = 0
        if shortcut.follows_count and game.insurance:
            insured = seats.insures[count_in_play(game, shoe, 0, ahead, hole)] * (upcard == ACE)
        may_play = -(dealer != DEALER_BLACKJACK)
        for step in range(_PLAYER_STEPS):
            chart = 0
            if shortcut.follows_count:
                chart = seats.chart[count_in_play(game, shoe, 0, ahead + step, hole)]
            block = (1 + chart * 10 + upcard) * shortcut.block_size & may_play
            entry = shortcut.steps[at(block + cards[at(ahead + step)] + (entry & ~1))]
            position += entry & 1
        ending = entry >> 4

        if not game.peeks:
            dealer = dealer_with_card(game, dealer, cards[at(position)])
            position += 1
        dealer &= -((ending & WAITING != 0) | (dealer == DEALER_BLACKJACK))
        ahead = position
        for step in range(_DEALER_STEPS):
            position += dealer >= DEALER_DRAWS
            dealer = dealer_with_card(game, dealer, cards[at(ahead + step)])
        if (ending >= ENDINGS) | (dealer >= DEALER_DRAWS):
            break

        gain = add_showdown(game, sums, 0, ending, dealer) + insured * insurance_gain(dealer)
        add_result(sums, 0, count, NO_RESULT + gain)
        trace_cards(sums, shoe, start, position)
        start = position
        rounds -= 1
    return start, rounds
