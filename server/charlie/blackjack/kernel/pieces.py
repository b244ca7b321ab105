"""The steps of a round, for whole simulations and for tables that pause at each decision."""

from charlie.blackjack.kernel.game import (
    DEALER_BLACKJACK,
    DEALER_DRAWS,
    DOUBLE,
    DOUBLED,
    HIT,
    RANKS,
    SPLIT,
    SURRENDER,
    SURRENDERED,
    WAITING,
    Array,
    Game,
)
from charlie.blackjack.kernel.shoe import READY, Shoe, at, draw
from charlie.blackjack.solver.compiled import piece

MOST_HANDS = 4
FINISHED = -1

# A seat's progress: its hand's state or `FINISHED`, how many hands it has ended, how many wait for
# a second card, and the state that each of those starts from.
Progress = tuple[int, int, int, int]

LOOK_AHEAD = 3


@piece
def with_card(game: Game, state: int, card: int) -> int:
    return int(game.after[at(state * RANKS + card)])


@piece
def dealer_with_card(game: Game, dealer: int, card: int) -> int:
    return int(game.dealer_after[at(dealer * RANKS + card)])


@piece
def take_action(
    game: Game,
    shoe: Shoe,
    position: int,
    progress: Progress,
    action: int,
    endings: Array,
    first: int,
) -> tuple[int, Progress]:
    """Make a legal play. The seat's ended hands are written to `endings`, from `first` on."""
    state, ended, waiting, half = progress
    if action == HIT:
        card, position = draw(shoe, position)
        return position, (with_card(game, state, card), ended, waiting, half)
    if action == SPLIT:
        half = int(game.half[at(state)])
        waiting += 1
    else:
        ending = SURRENDERED if action == SURRENDER else int(game.ending[at(state)])
        if action == DOUBLE:
            card, position = draw(shoe, position)
            ending = DOUBLED + int(game.ending[at(with_card(game, state, card))])
        endings[at(first + ended)] = ending
        ended += 1
        if waiting == 0:
            return position, (FINISHED, ended, 0, half)
        waiting -= 1
    card, position = draw(shoe, position)
    state = with_card(game, half, card)
    if ended + 1 + waiting == game.max_hands:
        state = int(game.unsplittable[at(state)])
    return position, (state, ended, waiting, half)


@piece
def waiting_bit(endings: Array, first: int, ended: int) -> int:
    """`WAITING` if one of a seat's hands waits to be compared, else 0."""
    bits = int(endings[at(first)])
    if ended > 1:
        for hand in range(1, ended):
            bits |= endings[at(first + hand)]
    return bits & WAITING


@piece
def play_dealer(
    game: Game, shoe: Shoe, position: int, dealer: int, waiting: int
) -> tuple[int, int]:
    """The position and the dealer's final state. Under "peek", `dealer` has the hole card."""
    if not game.peeks:
        card, position = draw(shoe, position)
        dealer = dealer_with_card(game, dealer, card)
    if position + LOOK_AHEAD <= shoe.marks[READY]:
        position, dealer = dealer_draws_ahead(game, shoe, position, dealer, waiting)
    while dealer >= DEALER_DRAWS and waiting:
        card, position = draw(shoe, position)
        dealer = dealer_with_card(game, dealer, card)
    return position, dealer * (dealer < DEALER_DRAWS)


@piece
def dealer_draws_ahead(
    game: Game, shoe: Shoe, position: int, dealer: int, waiting: int
) -> tuple[int, int]:
    """Up to `LOOK_AHEAD` draws without a branch to mispredict, since final states absorb cards."""
    # With no hand to compare, any final state will do that keeps a blackjack a blackjack.
    dealer &= -((waiting != 0) | (dealer == DEALER_BLACKJACK))
    ahead = position
    for step in range(LOOK_AHEAD):
        position += dealer >= DEALER_DRAWS
        dealer = dealer_with_card(game, dealer, shoe.cards[at(ahead + step)])
    return position, dealer


@piece
def insurance_gain(dealer: int) -> int:
    """In half bets, as `game.gain` is."""
    return 2 if dealer == DEALER_BLACKJACK else -1
