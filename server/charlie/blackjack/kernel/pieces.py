"""The steps of a round, which every compiled loop shares: dealing, playing and paying."""

from charlie.blackjack.game.rule_tables import DEALER_BLACKJACK, DOUBLED, SURRENDERED, WAITING
from charlie.blackjack.kernel.game import (
    DEALER_DRAWS,
    DOUBLE,
    HIT,
    INSURED,
    NO_CARD,
    NO_CARDS,
    RANKS,
    SHOWDOWNS,
    SPLIT,
    SURRENDER,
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
    """A hand's state after a card."""
    return int(game.after[at(state * RANKS + card)])


@piece
def dealer_with_card(game: Game, dealer: int, card: int) -> int:
    """The dealer's state after a card."""
    return int(game.dealer_after[at(dealer * RANKS + card)])


@piece
def first_state(game: Game, first: int, second: int) -> int:
    """The state of a hand that is dealt these two cards."""
    return with_card(game, with_card(game, NO_CARDS, first), second)


@piece
def first_dealer_state(game: Game, upcard: int, hole: int) -> int:
    """The dealer's state while the seats play. `hole` may be `NO_CARD`."""
    return dealer_with_card(game, DEALER_DRAWS + upcard, hole)


@piece
def deal_hole_card(game: Game, shoe: Shoe, position: int) -> tuple[int, int]:
    """The hole card, or `NO_CARD` if the dealer takes none, and the position after it."""
    hole = NO_CARD
    if game.peeks:
        hole, position = draw(shoe, position)
    return hole, position


@piece
def deal_one_seat(game: Game, shoe: Shoe, position: int) -> tuple[int, int, int, int]:
    """Deal to a lone seat. Gives the position, the hand's state, the upcard and the hole card."""
    first, position = draw(shoe, position)
    upcard, position = draw(shoe, position)
    second, position = draw(shoe, position)
    hole, position = deal_hole_card(game, shoe, position)
    return position, first_state(game, first, second), upcard, hole


@piece
def offers_insurance(game: Game, upcard: int) -> int:
    """1 if insurance is offered against this upcard, else 0."""
    return game.insurable >> upcard & 1


@piece
def ended_by_peek(dealer: int) -> bool:
    """Whether the seats do not get to play, given the `first_dealer_state`."""
    return dealer == DEALER_BLACKJACK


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
        position, dealer = dealer_draws_ahead(game, shoe.cards, position, dealer, waiting)
    while dealer >= DEALER_DRAWS and waiting:
        card, position = draw(shoe, position)
        dealer = dealer_with_card(game, dealer, card)
    return position, dealer * (dealer < DEALER_DRAWS)


@piece
def dealer_draws_ahead(
    game: Game, cards: Array, position: int, dealer: int, waiting: int
) -> tuple[int, int]:
    """Up to `LOOK_AHEAD` draws without a branch to mispredict, since final states absorb cards."""
    # With no hand to compare, any final state will do that keeps a blackjack a blackjack.
    dealer &= -((waiting != 0) | (dealer == DEALER_BLACKJACK))
    ahead = position
    for step in range(LOOK_AHEAD):
        position += dealer >= DEALER_DRAWS
        dealer = dealer_with_card(game, dealer, cards[at(ahead + step)] & NO_CARD)
    return position, dealer


@piece
def showdown_of(ending: int, dealer: int) -> int:
    """The index in `game.gain` and `game.bets_won` of a box's only hand."""
    return at(ending * DEALER_DRAWS + dealer)


@piece
def insurance_showdown(dealer: int) -> int:
    """The index in `game.gain` and `game.bets_won` of an insurance bet."""
    return showdown_of(INSURED, dealer)


@piece
def showdown_in_box(game: Game, ending: int, dealer: int, extra: int) -> tuple[int, int]:
    """The index of a box's next hand, and the `extra` for the hand after it, which starts as 0.

    Once a hand has borne a loss that a box bears only once, the rest are paid as extra hands.
    """
    alone = ending * DEALER_DRAWS + dealer
    bears_loss = game.gain[at(alone)] != game.gain[at(alone + SHOWDOWNS)]
    return at(alone + extra), extra | bears_loss * SHOWDOWNS


@piece
def box_bets_won(game: Game, endings: Array, hands: int, dealer: int) -> float:
    """The initial bets won by a box whose hands have the first `hands` of the `endings`."""
    won, extra = 0.0, 0
    for hand in range(hands):
        showdown, extra = showdown_in_box(game, endings[at(hand)], dealer, extra)
        won += game.bets_won[showdown]
    return won
