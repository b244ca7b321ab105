"""Many heads-up tables, stepped one decision at a time, from the same pieces as the kernel."""

from typing import NamedTuple

import numpy as np

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.decisions import ANSWERS, BETTING, DECLINE, INSURE, INSURING, PLAYING
from charlie.blackjack.kernel.game import (
    NO_CARD,
    NO_CARDS,
    STAND,
    Array,
    Game,
    borrowed_game,
    compile_rules,
)
from charlie.blackjack.kernel.pieces import (
    FINISHED,
    MOST_HANDS,
    deal_one_seat,
    ended_by_peek,
    first_dealer_state,
    insurance_showdown,
    offers_insurance,
    play_dealer,
    showdown_in_box,
    take_action,
    waiting_bit,
)
from charlie.blackjack.kernel.shoe import (
    DUE,
    ROUND_START,
    VOID,
    Shoe,
    at,
    begin_round,
    borrowed_shoe,
    new_shoe,
    random_state,
    shoe_like,
)
from charlie.blackjack.solver.compiled import borrowed, compiled, piece


class _Tables(NamedTuple):
    """The arrays of a `Batch`, with a row for each table."""

    phase: Array
    state: Array
    upcard: Array
    ended: Array
    waiting: Array
    half: Array
    hole: Array
    insured: Array
    position: Array
    counted: Array  # How far along the shoe `seen` has been kept.
    shuffled: Array
    finished: Array
    seen: Array
    endings: Array
    won: Array
    hand_won: Array
    insurance_won: Array
    cards: Array
    marks: Array
    random: Array


@piece
def _borrowed_tables(tables: _Tables) -> _Tables:
    return _Tables(
        borrowed(tables.phase),
        borrowed(tables.state),
        borrowed(tables.upcard),
        borrowed(tables.ended),
        borrowed(tables.waiting),
        borrowed(tables.half),
        borrowed(tables.hole),
        borrowed(tables.insured),
        borrowed(tables.position),
        borrowed(tables.counted),
        borrowed(tables.shuffled),
        borrowed(tables.finished),
        borrowed(tables.seen),
        borrowed(tables.endings),
        borrowed(tables.won),
        borrowed(tables.hand_won),
        borrowed(tables.insurance_won),
        borrowed(tables.cards),
        borrowed(tables.marks),
        borrowed(tables.random),
    )


def random_states(seed: int | str, size: int) -> Array:
    """The states of `size` independent generators, a row for each table."""
    words = np.random.SeedSequence(random_state(seed)).generate_state(4 * size, np.uint64)
    return words.reshape(size, 4)


class Batch:
    """Many tables of one seat, which all answer one decision at each `step`.

    Each array has a row for each table. `step` overwrites them, so copy what you keep.

    A table's `phase` says what it waits for. While `PLAYING` or `INSURING`, `state` indexes
    `compiled.states` and `upcard` is a value less one. The hand in play is the seat's hand number
    `ended`, from 0, and `waiting` more come after it. A hand without a choice is never offered.
    `seen` counts the aces, ... tens shown since the shuffle; `shuffled` marks a new shoe.

    Where a step has `finished` a round, `won` is its result in bets: the sum of `hand_won`, whose
    first `ended` entries are the hands in order, and `insurance_won`. Elsewhere `won` is 0.
    """

    def __init__(self, rules: Rules, size: int, seed: int | str) -> None:
        self.compiled = compile_rules(rules)
        self.size = size
        self._shoe = new_shoe(rules, seed)
        phase, state, upcard, ended, waiting, *others = np.zeros((10, size), np.int64)
        self.phase, self.state, self.upcard = phase, state, upcard
        self.ended, self.waiting = ended, waiting
        self.shuffled, self.finished = np.zeros((2, size), np.bool_)
        self.seen = np.zeros((size, 10), np.int16)
        self.won, self.insurance_won = np.zeros((2, size))
        self.hand_won = np.zeros((size, MOST_HANDS))
        half, hole, insured, position, counted = others
        self._tables = _Tables(
            *(phase, state, upcard, ended, waiting, half, hole, insured, position, counted),
            shuffled=self.shuffled,
            finished=self.finished,
            seen=self.seen,
            endings=np.zeros(size * MOST_HANDS, np.int64),
            won=self.won,
            hand_won=self.hand_won,
            insurance_won=self.insurance_won,
            cards=np.tile(self._shoe.cards, (size, 1)),
            marks=np.zeros((size, len(self._shoe.marks)), np.int64),
            random=random_states(seed, size),
        )
        # By upcard, state and answer.
        self.offered = self.compiled.offered(ANSWERS)
        self.shuffled[:] = True

    def reseed(self, chosen: Array, states: Array) -> None:
        """Give the `chosen` tables, which are `BETTING`, new shoes and these `random_states`."""
        tables = self._tables
        tables.random[chosen], tables.cards[chosen] = states, self._shoe.cards
        for progress in (tables.marks, tables.position, tables.counted, tables.seen):
            progress[chosen] = 0
        self.shuffled[chosen] = True

    def round_cards(self, table: int) -> list[int]:
        """The values less one of the cards dealt in a table's latest round, the hole card too."""
        cards, marks = self._tables.cards[table], self._tables.marks[table]
        end = len(cards) if marks[VOID] else self._tables.position[table]
        return [int(card) for card in cards[marks[ROUND_START] : end]]

    def masks(self) -> Array:
        """The legal `ANSWERS` of each table; none while it is `BETTING`."""
        masks: Array = self.offered[self.upcard, self.state] & (self.phase == PLAYING)[:, None]
        masks[:, INSURE] = masks[:, DECLINE] = self.phase == INSURING
        return masks

    def step(self, actions: Array, only: Array | None = None) -> None:
        """Answer with indices into `ANSWERS`, at every table or `only` those marked.

        A `BETTING` table deals, whatever its action, and may finish at once. An action that is not
        offered stands or declines.
        """
        chosen = np.ascontiguousarray(actions, np.int64)
        only = (
            np.ones(self.size, np.bool_) if only is None else np.ascontiguousarray(only, np.bool_)
        )
        if chosen.shape != (self.size,) or only.shape != (self.size,):
            raise ValueError(f"one action is needed for each of the {self.size} tables")
        _step(self.compiled.game, self._shoe, self._tables, self.offered, chosen, only)


@compiled
def _step(
    game: Game,
    like: Shoe,
    tables: _Tables,
    offered: Array,
    actions: Array,
    only: Array,
) -> None:
    game, like, tables = borrowed_game(game), borrowed_shoe(like), _borrowed_tables(tables)
    for table in range(len(actions)):
        if not only[table]:
            continue
        shoe = shoe_like(
            like, tables.cards[table], tables.marks[table], tables.random[table], like.cut_card
        )
        phase, action, position = tables.phase[table], actions[table], tables.position[table]
        tables.finished[table] = tables.shuffled[table] = False
        tables.won[table] = 0
        progress = (
            tables.state[table],
            tables.ended[table],
            tables.waiting[table],
            tables.half[table],
        )
        start = shoe.marks[ROUND_START]
        if phase == BETTING:
            start = begin_round(shoe, position)
            position, state = _deal(game, shoe, tables, table, start)
            progress = (state, 0, 0, 0)
        elif phase == INSURING:
            tables.insured[table] = action == INSURE
        upcard = tables.upcard[table]
        dealer = first_dealer_state(game, upcard, tables.hole[table])
        if phase == BETTING and offers_insurance(game, upcard):
            tables.phase[table] = INSURING
        else:
            tables.phase[table] = PLAYING
            answered = phase == PLAYING
            while progress[0] != FINISHED:
                if (
                    not answered
                    and offered[at(upcard), at(progress[0]), STAND]
                    and not ended_by_peek(dealer)
                ):
                    break
                legal = (
                    answered
                    and 0 <= action < INSURE
                    and offered[at(upcard), at(progress[0]), at(action)]
                )
                position, progress = take_action(
                    game,
                    shoe,
                    position,
                    progress,
                    action * legal,
                    tables.endings,
                    table * MOST_HANDS,
                )
                answered = False
            if progress[0] == FINISHED:
                position = _finish(game, shoe, tables, table, position, dealer, progress[1])
        tables.state[table], tables.ended[table] = max(progress[0], NO_CARDS), progress[1]
        tables.waiting[table], tables.half[table] = progress[2], progress[3]
        tables.position[table] = position
        _keep_seen(shoe, tables, table, start, position)


@piece
def _deal(game: Game, shoe: Shoe, tables: _Tables, table: int, position: int) -> tuple[int, int]:
    position, state, upcard, hole = deal_one_seat(game, shoe, position)
    tables.upcard[table], tables.hole[table], tables.insured[table] = upcard, hole, 0
    if hole != NO_CARD:
        tables.seen[table, hole] -= 1  # It is about to be counted with the others.
    return position, state


@piece
def _finish(
    game: Game,
    shoe: Shoe,
    tables: _Tables,
    table: int,
    position: int,
    dealer: int,
    hands: int,
) -> int:
    first = table * MOST_HANDS
    position, dealer = play_dealer(
        game, shoe, position, dealer, waiting_bit(tables.endings, first, hands)
    )
    counts = shoe.marks[VOID] == 0
    total = tables.insurance_won[table] = (
        counts * tables.insured[table] * game.bets_won[insurance_showdown(dealer)]
    )
    extra = 0
    for hand in range(MOST_HANDS):
        showdown, extra = showdown_in_box(game, tables.endings[first + hand], dealer, extra)
        tables.hand_won[table, hand] = game.bets_won[showdown] * (counts and hand < hands)
        total += tables.hand_won[table, hand]
    if tables.hole[table] != NO_CARD:
        tables.seen[table, tables.hole[table]] += 1
    tables.won[table], tables.finished[table] = total, True
    tables.phase[table], tables.hole[table] = BETTING, NO_CARD
    return position


@piece
def _keep_seen(shoe: Shoe, tables: _Tables, table: int, start: int, position: int) -> None:
    new_shoe_next = tables.finished[table] and position >= shoe.marks[DUE]
    if new_shoe_next or shoe.marks[ROUND_START] != start:
        # After a shuffle of the discards, only the cards on the table have been seen.
        for rank in range(10):
            tables.seen[table, rank] = -1 if tables.hole[table] == rank else 0
        tables.counted[table] = 0
    tables.shuffled[table] = new_shoe_next
    if not new_shoe_next:
        for place in range(tables.counted[table], position):
            tables.seen[table, at(shoe.cards[at(place)])] += 1
        tables.counted[table] = position
