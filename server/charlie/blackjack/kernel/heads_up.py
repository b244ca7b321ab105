"""A shortcut for one seat's ordinary rounds.

A mispredicted branch costs as much as a quarter of a round. So the chart is fused with the hand
states into one table, in which a finished hand absorbs further cards, and a fixed number of cards
is looked up. A round that this does not finish, such as a split, is left to `play_rounds`.
"""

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
    Seats,
    Sums,
    add_result,
    add_showdown,
    borrowed_round,
    borrowed_seats,
    borrowed_sums,
    count_in_play,
    play_rounds,
)
from charlie.blackjack.kernel.shoe import READY, Shoe, at, begin_round, borrowed_shoe, count_index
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


def fuse(rules: CompiledRules, plays: Array, playbook: Playbook) -> Shortcut:
    """The shortcut for `plays`, by chart, upcard and state."""
    game, states = rules.game, len(rules.states)
    after = game.after.reshape(states, RANKS).astype(np.int64)
    ending = game.ending.astype(np.int64)
    has_choice = np.array([bool(state.offered) for state in rules.states])
    row = np.where(has_choice, ENDINGS + np.arange(states), ending)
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
    shoes: tuple[Shoe, Shoe],
    seats: Seats,
    shortcut: Shortcut,
    round_: RoundState,
    sums: Sums,
    rounds: int,
) -> tuple[int, int]:
    """Play `rounds` rounds from each of two new shoes, and return their positions.

    Within a round each lookup waits for the one before, so the CPU has room for a second round.
    """
    game, seats, round_ = borrowed_game(game), borrowed_seats(seats), borrowed_round(round_)
    shoes, sums = (borrowed_shoe(shoes[0]), borrowed_shoe(shoes[1])), borrowed_sums(sums)
    steps, first, block_size, follows_count = shortcut
    shortcut = Shortcut(borrowed(steps), borrowed(first), block_size, follows_count)
    one = other = 0
    for _ in range(rounds):
        one = begin_round(shoes[0], one)
        other = begin_round(shoes[1], other)
        after = _play_ordinary(game, shoes[0], seats, shortcut, sums, one)
        one = after or play_rounds(game, shoes[0], seats, round_, sums, one, 1)
        after = _play_ordinary(game, shoes[1], seats, shortcut, sums, other)
        other = after or play_rounds(game, shoes[1], seats, round_, sums, other, 1)
    return one, other


@piece
def _play_ordinary(
    game: Game, shoe: Shoe, seats: Seats, shortcut: Shortcut, sums: Sums, start: int
) -> int:
    """The position after the round, or 0 if it is not ordinary and nothing was done."""
    cards, count = shoe.cards, count_index(shoe, 0, start, 0, 0)
    if start + _MOST_CARDS > shoe.marks[READY] or not seats.bets[at(count)]:
        return 0
    entry = shortcut.first[at(cards[at(start)] * RANKS + cards[at(start + 2)])]
    upcard = cards[at(start + 1)]
    hole = cards[at(start + 3)] if game.peeks else NO_CARD
    dealer = first_dealer_state(game, upcard, hole)
    ahead = position = start + 3 + game.peeks

    insured, may_play = 0, ended_by_peek(dealer) - 1
    if shortcut.follows_count:
        for step in range(_PLAYER_STEPS):
            now = count_in_play(game, shoe, 0, ahead + step, hole)
            if step == 0:
                insured = seats.insures[now] * offers_insurance(game, upcard)
            block = (1 + seats.chart[now] * 10 + upcard) * shortcut.block_size & may_play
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
    position, dealer = dealer_draws_ahead(game, shoe, position, dealer, ending & WAITING)
    if (ending >= ENDINGS) | (dealer >= DEALER_DRAWS):
        return 0
    add_showdown(sums, 0, ending, dealer)
    gain = game.gain[showdown_of(ending, dealer)] + insured * game.gain[insurance_showdown(dealer)]
    add_result(sums, 0, count, NO_RESULT + gain)
    return int(position)
