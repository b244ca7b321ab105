"""The luck in each round: how far its cards moved its value, beside what they might have been.

For every card, luck is the box's value after it, less the mean of that over the cards that were
truly unseen. The mean of that is zero whatever the values are, so they may be rough: they are those
of a chart with an infinite deck. The hole card is taken last, when it is turned, so that no value
depends on a card that the player could not see.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.game.rule_tables import DEALER_BLACKJACK, DOUBLED, ENDINGS, SURRENDERED
from charlie.blackjack.game.rules import MAX_SEATS
from charlie.blackjack.kernel.deals import CARDS_END, INSURED_BOXES, PLAYS_END, STARTS_SHOE, Deals
from charlie.blackjack.kernel.game import (
    DEALER_DRAWS,
    DOUBLE,
    HIT,
    INSURED,
    NO_CARD,
    NO_CARDS,
    RANKS,
    SHOWDOWNS,
    STAND,
    Array,
    CompiledRules,
    Game,
    borrowed_game,
)
from charlie.blackjack.kernel.pieces import (
    FINISHED,
    MOST_HANDS,
    dealer_with_card,
    take_action,
    with_card,
)
from charlie.blackjack.kernel.shoe import READY, Shoe, at, borrowed_shoe, new_shoe
from charlie.blackjack.solver.compiled import borrowed, compiled, piece
from charlie.blackjack.strategy.chart import Chart

# Values settle once each hand has been followed to its end, which takes fewer cards than this.
_SWEEPS = 24
# The kinds of row in `Values.hand`. A row has the values after each rank, in ten entries.
_DEALT, _DRAWN, _DOUBLED_ON = range(3)
# After the ten ranks of `unseen` comes their sum.
_ALL = 10


class Values(NamedTuple):
    """What a box is worth after each card that it may get, in initial bets."""

    upcard: Array  # By seat and rank.
    hand: Array  # By seat, upcard, kind, state and rank.
    peek: (
        Array  # By seat, upcard and state: what a dealer blackjack changes. The last is insurance.
    )
    dealer: Array  # By a hand's ending, the dealer's state and rank.
    blackjack_rank: Array  # By upcard: the hole card that the dealer peeks for, or `NO_CARD`.


class LuckMeter:
    """Measures the luck of seats that play about as these charts do."""

    def __init__(self, rules: CompiledRules, charts: Sequence[Chart]) -> None:
        self._game = rules.game
        self._values = _values_of(rules, charts)
        self._full = np.array([*full_shoe(rules.rules.decks), 52 * rules.rules.decks], float)
        self._shoe = new_shoe(rules.rules, 0)
        self._shoe.marks[READY] = np.iinfo(np.int64).max

    def luck_in(self, deals: Deals) -> Array:
        """The luck by round and seat, in initial bets of one box."""
        luck = np.zeros(deals.boxes.shape)
        # A round that was void for want of cards may be followed past the last of them.
        shoe = self._shoe._replace(cards=np.pad(deals.cards, (0, 2)))
        _add_luck(self._game, shoe, self._values, deals, self._full, luck)
        return luck


def _values_of(rules: CompiledRules, charts: Sequence[Chart]) -> Values:
    game, chance = rules.game, np.array(full_shoe(1)) / 52
    after, dealer_after = (
        game.after.reshape(-1, RANKS)[:, :10],
        game.dealer_after.reshape(-1, RANKS)[:, :10],
    )
    pays = game.bets_won[:SHOWDOWNS].reshape(ENDINGS, DEALER_DRAWS)
    against_dealer = np.pad(pays, ((0, 0), (0, len(dealer_after) - DEALER_DRAWS)))
    for _ in range(_SWEEPS):
        against_dealer = against_dealer[:, dealer_after] @ chance
    dealer_rows = against_dealer[:, dealer_after]

    upcards = DEALER_DRAWS + np.arange(10)
    peeked = (dealer_after[upcards] == DEALER_BLACKJACK) & game.peeks
    hole_chance, natural = np.where(peeked, 0, chance), (peeked @ chance)[:, None]
    # By upcard and ending, once the dealer has peeked.
    ended = np.einsum("eur,ur->ue", dealer_rows[:, upcards], hole_chance) / (1 - natural)
    standing, doubled = ended[:, game.ending], ended[:, DOUBLED + game.ending[after]]
    at_peek = pays[game.ending, DEALER_BLACKJACK]
    incomplete = np.array([len(state.hand) < 2 for state in rules.states])

    def for_chart(chart: Chart) -> tuple[Array, Array, Array]:
        plays, playing = np.where(incomplete, HIT, rules.plays_of(chart)), standing
        for _ in range(_SWEEPS):
            drawing, splitting = playing[:, after] @ chance, 2 * playing[:, game.half]
            choices = (standing, drawing, doubled @ chance, splitting, ended[:, [SURRENDERED]])
            playing = np.choose(plays, choices)
        dealt = natural * at_peek + (1 - natural) * playing
        for _ in range(2):
            dealt = np.where(incomplete, dealt[:, after] @ chance, dealt)
        insurance = np.full((10, 1), pays[INSURED, DEALER_BLACKJACK] - pays[INSURED, 0])
        rows = np.stack([dealt[:, after], playing[:, after], doubled], axis=1)
        return dealt[:, NO_CARDS], rows, np.hstack([at_peek - playing, insurance])

    by_seat = (np.ascontiguousarray(each) for each in zip(*map(for_chart, charts), strict=True))
    blackjack_rank = np.where(peeked.any(axis=1), peeked.argmax(axis=1), NO_CARD)
    return Values(
        next(by_seat),
        next(by_seat),
        next(by_seat),
        np.ascontiguousarray(dealer_rows),
        blackjack_rank,
    )


@compiled
def _add_luck(
    game: Game, shoe: Shoe, values: Values, deals: Deals, full: Array, luck: Array
) -> None:
    game, shoe, luck = borrowed_game(game), borrowed_shoe(shoe), borrowed(luck)
    upcard, hand, peek, dealer, blackjack_rank = values
    values = Values(
        borrowed(upcard), borrowed(hand), borrowed(peek), borrowed(dealer), borrowed(blackjack_rank)
    )
    table, boxes, plays = borrowed(deals.rounds), borrowed(deals.boxes), borrowed(deals.plays)
    unseen, room = full.copy(), np.zeros((3, MAX_SEATS * MOST_HANDS), np.int64)
    start = first_play = 0
    for row in range(len(table)):
        if table[row, STARTS_SHOE]:
            for rank in range(_ALL + 1):
                unseen[rank] = full[rank]
        dealt = 0
        for seat in range(boxes.shape[1]):
            for _ in range(boxes[row, seat]):
                room[0, dealt] = seat
                dealt += 1
        # Cards that come from reshuffled discards are left out, and that is known before they come.
        if dealt and unseen[_ALL] >= 2 * dealt + 2:
            round_ = (start, table[row, CARDS_END], dealt, table[row, INSURED_BOXES])
            _follow_round(
                game,
                shoe,
                values,
                borrowed(unseen),
                borrowed(room),
                round_,
                plays[first_play:],
                luck[row],
            )
        start, first_play = table[row, CARDS_END], table[row, PLAYS_END]


@piece
def _follow_round(
    game: Game,
    shoe: Shoe,
    values: Values,
    unseen: Array,
    room: Array,
    round_: tuple[int, int, int, int],
    plays: Array,
    luck: Array,
) -> None:
    """Add each card's luck to its seat, and take the card from `unseen`."""
    start, end, boxes, insured = round_
    owners, states, endings = room[0], room[1], room[2]
    # No decision comes between the first cards, so the upcard may as well be the first of them.
    upcard = _rank_at(shoe, start + boxes)
    for box in range(boxes):
        luck[at(owners[box])] += _surprise(values.upcard[at(owners[box])], unseen, upcard, NO_CARD)
    _remove(unseen, upcard)
    for box in range(boxes):
        seat, states[box] = at(owners[box]), NO_CARDS
        for place in (start + box, start + boxes + 1 + box):
            card = _rank_at(shoe, place)
            row = values.hand[seat, at(upcard), _DEALT, at(states[box])]
            luck[seat] += _surprise(row, unseen, card, NO_CARD)
            _remove(unseen, card)
            states[box] = with_card(game, states[box], card)
    position = start + 2 * boxes + 1 + game.peeks
    hole = _rank_at(shoe, position - 1) if game.peeks else NO_CARD

    barred = values.blackjack_rank[at(upcard)]
    if barred != NO_CARD:
        surprise = (hole == barred) - unseen[at(barred)] / unseen[_ALL]
        for box in range(boxes):
            swings = values.peek[at(owners[box]), at(upcard)]
            luck[at(owners[box])] += surprise * (
                swings[at(states[box])] + (insured >> box & 1) * swings[-1]
            )
        if hole == barred:
            _remove(unseen, hole)
            return

    hands = played = 0
    for box in range(boxes):
        seat, progress = at(owners[box]), (states[box], 0, 0, 0)
        while progress[0] != FINISHED:
            action, state, place = STAND, progress[0], position
            if game.has_choice[at(state)]:
                action, played = plays[at(played)], played + 1
            position, progress = take_action(game, shoe, position, progress, action, endings, hands)
            # The first card may be this hand's. Any other is the second card of a split hand.
            own_card = (action == HIT) | (action == DOUBLE)
            for drawn in range(place, position):
                if unseen[_ALL] <= game.peeks:
                    return
                kind = _DOUBLED_ON if own_card and action == DOUBLE else _DRAWN
                row = values.hand[seat, at(upcard), kind, at(state if own_card else progress[3])]
                luck[seat] += _surprise(row, unseen, _rank_at(shoe, drawn), barred)
                _remove(unseen, _rank_at(shoe, drawn))
                own_card = False
        # From here on `states` holds where each box's endings end.
        hands = states[box] = hands + progress[1]

    dealer = DEALER_DRAWS + upcard
    for drawn in range(position - game.peeks, end):
        if unseen[_ALL] == 0:
            return
        is_second = dealer == DEALER_DRAWS + upcard
        card = hole if is_second and game.peeks else _rank_at(shoe, drawn)
        out = barred if is_second else NO_CARD
        hand = 0
        for box in range(boxes):
            while hand < states[box]:
                row = values.dealer[at(endings[at(hand)]), at(dealer)]
                luck[at(owners[box])] += _surprise_without(row, unseen, card, out)
                hand += 1
            if is_second and not game.peeks and insured >> box & 1:
                luck[at(owners[box])] += _surprise(
                    values.dealer[INSURED, at(dealer)], unseen, card, NO_CARD
                )
        _remove(unseen, card)
        dealer = dealer_with_card(game, dealer, card)


@piece
def _surprise(values: Array, unseen: Array, card: int, barred: int) -> float:
    """A card's value less the mean. An unseen hole card may be known not to be of rank `barred`."""
    total = _weighted_sum(values, unseen)
    if barred == NO_CARD:
        return float(values[at(card)] - total / unseen[_ALL])
    hole = _mean_without(values, unseen, total, barred)
    return float(values[at(card)] - (total - hole) / (unseen[_ALL] - 1))


@piece
def _surprise_without(values: Array, unseen: Array, card: int, barred: int) -> float:
    """The same for a card that is itself known not to be of rank `barred`."""
    total = _weighted_sum(values, unseen)
    if barred == NO_CARD:
        return float(values[at(card)] - total / unseen[_ALL])
    return float(values[at(card)] - _mean_without(values, unseen, total, barred))


@piece
def _mean_without(values: Array, unseen: Array, total: float, rank: int) -> float:
    return float((total - unseen[at(rank)] * values[at(rank)]) / (unseen[_ALL] - unseen[at(rank)]))


@piece
def _weighted_sum(values: Array, unseen: Array) -> float:
    total = 0.0
    for rank in range(10):
        total += values[rank] * unseen[rank]
    return total


@piece
def _rank_at(shoe: Shoe, place: int) -> int:
    return int(shoe.cards[at(place)] & NO_CARD)


@piece
def _remove(unseen: Array, rank: int) -> None:
    unseen[at(rank)] -= 1
    unseen[_ALL] -= 1
