"""The rules as the arrays that the compiled loops read.

A hand is a small number, its state, and a card moves it to another. The states, their offers and
their payoffs all come from `game.rule_tables`. A card is its value less one, and tables by card are
`RANKS` wide so that indexing is a shift.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from charlie.blackjack.game.actions import Action, Outcome
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rule_tables import (
    BLACKJACK,
    CHARLIE,
    DEALER_ENDINGS,
    ENDINGS,
    RANK_CARDS,
    RuleTables,
    UnsupportedRules,
    dealer_ending,
    ending_of,
    offers,
    rule_tables,
    settle_endings,
)
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.compiled import borrowed, piece
from charlie.blackjack.solver.hands import hand_of
from charlie.blackjack.strategy.chart import Chart
from charlie.core.money import CENTS

Array = NDArray[Any]

RANKS = 16
ACTIONS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
# Hands of this many cards or more share their states.
MANY_CARDS = 8
NO_CARDS = 0
# Adding this card leaves a state as it is.
NO_CARD = RANKS - 1

# The dealer's states below this are the dealer's endings. From it up, the dealer draws.
DEALER_DRAWS = DEALER_ENDINGS
# A showdown is a hand's ending times `DEALER_DRAWS`, plus the dealer's ending.
SHOWDOWNS = ENDINGS * DEALER_DRAWS
# No hand has this ending, so its showdowns hold what insurance pays.
INSURED = 4

# A seat's result in a round is one number below `RESULTS`: `NO_RESULT`, plus the half bets won,
# plus a `_BONUS` for each Charlie or five for a blackjack. Money is worked out later, exactly.
NO_RESULT, _BONUS, _BLACKJACK_BONUSES, RESULTS = 20, 40, 5, 256

# The rounding of odd cents all but vanishes from a bet of this size.
_LARGE_BET_CENTS = 1_000_000 * CENTS


class Game(NamedTuple):
    """The rules, as the compiled loops read them."""

    after: Array  # By state and card.
    unsplittable: Array  # By state: the same cards once the seat has all its hands.
    half: Array  # By a pair's state: one card of it, after the split.
    ending: Array  # By state, if it stands there.
    has_choice: Array  # By state: whether the round asks for a play.
    dealer_after: Array  # By the dealer's state and card; an upcard's is `DEALER_DRAWS` + card.
    # What a hand adds to the result: by showdown, and then by showdown again for an extra hand.
    gain: Array
    bets_won: Array  # The same in initial bets.
    max_hands: int
    peeks: bool
    insurable: int  # A bit for each upcard.


@piece
def borrowed_game(game: Game) -> Game:
    """The game with its arrays `borrowed`."""
    return Game(
        borrowed(game.after),
        borrowed(game.unsplittable),
        borrowed(game.half),
        borrowed(game.ending),
        borrowed(game.has_choice),
        borrowed(game.dealer_after),
        borrowed(game.gain),
        borrowed(game.bets_won),
        game.max_hands,
        game.peeks,
        game.insurable,
    )


@dataclass(frozen=True, slots=True)
class State:
    """A hand that stands for all those in its state, and its offers against each upcard."""

    hand: Hand
    offers: tuple[tuple[Action, ...], ...]

    @property
    def offered(self) -> frozenset[Action]:
        """The plays that are offered against some upcard; none if the hand has no choice."""
        return frozenset().union(*self.offers)


@dataclass(frozen=True, slots=True)
class CompiledRules:
    """A `Game`, with what is needed to read its states and results. `outcomes` is by showdown."""

    rules: Rules
    game: Game
    states: tuple[State, ...]
    outcomes: tuple[Outcome | None, ...]

    def plays_of(self, chart: Chart) -> Array:
        """The chart's play by upcard and state."""
        plays = np.full((10, len(self.states)), STAND, np.uint8)
        for number, state in enumerate(self.states):
            for upcard, offered in enumerate(state.offers):
                if offered:
                    action = chart.action(state.hand, RANK_CARDS[upcard], offered)
                    plays[upcard, number] = ACTIONS.index(action)
        return plays

    def offered(self, answers: Sequence[Action]) -> Array:
        """Whether each of these answers is offered, by upcard, state and answer."""
        return np.array(
            [[[a in s.offers[up] for a in answers] for s in self.states] for up in range(10)]
        )

    def net_cents(self, result: int, bet_cents: int) -> int:
        """What a seat's result in a round is worth."""
        return _net_cents(self.rules, result, bet_cents)


@lru_cache(maxsize=32)
def compile_rules(rules: Rules) -> CompiledRules:
    """The rules in the kernel's form. Raises `UnsupportedRules` if they have none."""
    tables, hands = rule_tables(rules), _HandStates(rules)
    gains = _gains(rules, tables)
    cents = {gain: _net_cents(rules, NO_RESULT + gain, _LARGE_BET_CENTS) for gain in set(gains)}
    game = Game(
        after=np.array(hands.after, np.uint16).ravel(),
        unsplittable=np.array(hands.unsplittable, np.uint16),
        half=np.array(hands.half, np.uint16),
        ending=np.array(hands.endings, np.uint8),
        has_choice=np.array([bool(state.offered) for state in hands.states]),
        dealer_after=_dealer_states(tables),
        gain=np.array(gains, np.int16),
        bets_won=np.array([cents[gain] / _LARGE_BET_CENTS for gain in gains]),
        max_hands=rules.max_hands,
        peeks=tables.peeks,
        insurable=sum(offered << upcard for upcard, offered in enumerate(tables.insurable)),
    )
    return CompiledRules(rules, game, tuple(hands.states), tuple(chain(*tables.outcomes)))


class _HandStates:
    """Every state that the empty hand leads to. `hands` is how many the seat holds."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._numbers: dict[object, int] = {}
        self._found: list[tuple[tuple[int, ...], int]] = []
        self.states: list[State] = []
        self.after: list[list[int]] = []
        self.unsplittable: list[int] = []
        self.half: list[int] = []
        self.endings: list[int] = []
        self._number((), 1)
        for number, (ranks, hands) in enumerate(self._found):  # The list grows as it is read.
            offered = self.states[number].offered
            draws = len(ranks) < 2 or Action.HIT in offered
            cards = [self._number((*ranks, card), hands) if draws else number for card in range(10)]
            self.after.append(cards + [number] * (RANKS - 10))
            splits = Action.SPLIT in offered
            self.unsplittable.append(self._number(ranks, rules.max_hands) if splits else number)
            self.half.append(self._number(ranks[:1], 2) if splits else NO_CARDS)

    def _number(self, ranks: tuple[int, ...], hands: int) -> int:
        hand = hand_of(ranks, from_split=hands > 1)
        by_upcard = tuple(offers(self._rules, ranks, upcard, hands) for upcard in range(10))
        key: object = (min(len(ranks), MANY_CARDS), hand.total, hand.soft, by_upcard)
        if hand.is_bust:
            key = Outcome.BUST
        elif len(ranks) <= 2:
            key = (key, hand.from_split, hand.is_pair)
        if key not in self._numbers:
            self._numbers[key] = len(self.states)
            self._found.append((ranks, hands))
            self.states.append(State(hand, by_upcard))
            self.endings.append(ending_of(self._rules, ranks, hands))
        return self._numbers[key]


def _dealer_states(tables: RuleTables) -> Array:
    found: list[tuple[int, ...]] = [(card,) for card in range(10)]
    numbers: dict[object, int] = {}

    def number(ranks: tuple[int, ...]) -> int:
        if (ending := dealer_ending(tables.dealer_draws_on, ranks)) is not None:
            return ending
        hand = hand_of(ranks)
        if (hand.total, hand.soft) not in numbers:
            numbers[hand.total, hand.soft] = DEALER_DRAWS + len(found)
            found.append(ranks)
        return numbers[hand.total, hand.soft]

    rows = [[final] * RANKS for final in range(DEALER_DRAWS)]
    for state, ranks in enumerate(found, DEALER_DRAWS):  # The list grows as it is read.
        rows.append([number((*ranks, card)) for card in range(10)] + [state] * (RANKS - 10))
    return np.array(rows, np.uint8).ravel()


def _gains(rules: Rules, tables: RuleTables) -> list[int]:
    """The entries of `Game.gain`."""
    bonuses = {Outcome.BLACKJACK: _BLACKJACK_BONUSES * _BONUS, Outcome.CHARLIE: _BONUS}
    gains = []
    for table in (tables.pays, tables.extra_pays):
        rows = [*table[:INSURED], tables.insurance_pays, *table[INSURED + 1 :]]
        for outcome, bets in zip(chain(*tables.outcomes), chain(*rows), strict=True):
            if outcome in bonuses:
                gains.append(bonuses[outcome])
            elif (2 * bets).is_integer():
                gains.append(int(2 * bets))
            else:
                raise UnsupportedRules(rules.changes())
    return gains


def _net_cents(rules: Rules, result: int, bet_cents: int) -> int:
    bonuses, half_bets = divmod(result, _BONUS)
    net = (half_bets - NO_RESULT) * bet_cents // 2
    if bonuses:
        endings = [BLACKJACK] if bonuses == _BLACKJACK_BONUSES else [CHARLIE] * bonuses
        net += sum(cents for _, cents in settle_endings(rules, endings, 0, bet_cents))
    return net
