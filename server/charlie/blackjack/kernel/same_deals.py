"""Many strategies playing the same deals against one upcard, as an evolution compares them."""

from charlie.blackjack.game.rule_tables import WAITING
from charlie.blackjack.kernel.game import Array, Game, borrowed_game
from charlie.blackjack.kernel.pieces import (
    FINISHED,
    box_bets_won,
    deal_hole_card,
    ended_by_peek,
    first_dealer_state,
    first_state,
    play_dealer,
    showdown_of,
    take_action,
)
from charlie.blackjack.kernel.shoe import Shoe, at, begin_round, borrowed_shoe, draw
from charlie.blackjack.solver.compiled import borrowed, compiled
from charlie.blackjack.solver.hands import ACE


@compiled
def play_same_deals(
    game: Game,
    shoe: Shoe,
    deal: tuple[int, int, float],
    plays: Array,
    endings: Array,
    won: Array,
    dealt: Array,
) -> None:
    """Add to `won` the bets that each candidate wins with its `plays`, by state and candidate.

    `deal` is the upcard, the number of deals, and the share of plain hands that are kept. `won` and
    `dealt` have one row for plain hands, and one for pairs and soft hands.
    """
    game, shoe, endings = borrowed_game(game), borrowed_shoe(shoe), borrowed(endings)
    upcard, deals, share_of_plain_hands = deal
    position, credit = 0, 0.0
    while dealt[0] + dealt[1] < deals:
        position = begin_round(shoe, position)
        first, position = draw(shoe, position)
        second, position = draw(shoe, position)
        kind = int((first == second) | (min(first, second) == ACE))
        if kind == 0:
            credit += share_of_plain_hands
            if credit < 1:
                continue
            credit -= 1
        dealt[kind] += 1
        state = first_state(game, first, second)
        # The dealer draws first. That changes no odds, and gives every candidate the same dealer,
        # so that their scores differ only through their own plays.
        hole, position = deal_hole_card(game, shoe, position)
        dealer = first_dealer_state(game, upcard, hole)
        is_over = ended_by_peek(dealer)
        position, dealer = play_dealer(game, shoe, position, dealer, WAITING)
        if is_over:
            for candidate in range(plays.shape[1]):
                won[kind, candidate] += game.bets_won[showdown_of(game.ending[at(state)], dealer)]
            continue
        for candidate in range(plays.shape[1]):
            place, progress = position, (state, 0, 0, 0)
            while progress[0] != FINISHED:
                action = plays[at(progress[0]), candidate]
                place, progress = take_action(game, shoe, place, progress, action, endings, 0)
            won[at(kind), candidate] += box_bets_won(game, endings, progress[1], dealer)
