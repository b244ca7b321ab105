"""The rules as lookup tables.

A hand is a small number, its state, and a card moves it to another. The states and their offers
are found by asking the round's own code, so the rules are written once. A card is its value less
one, and tables by card are `RANKS` wide so that indexing is a shift.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from charlie.blackjack.game.actions import Action, Outcome
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.settlement import net_cents_of, outcome_of
from charlie.blackjack.game.stakes import HandInPlay
from charlie.blackjack.solver.hands import RANK_LETTERS, hand_of, offers
from charlie.blackjack.strategy.chart import Chart
from charlie.core.money import winnings_cents

Array = NDArray[Any]

RANKS = 16
ACTIONS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
# Hands of this many cards or more share their states.
MANY_CARDS = 8
NO_CARDS = 0
# Adding this card leaves a state as it is.
NO_CARD = RANKS - 1

# How a hand ends: closed, or waiting on 16 or less, 17, ... 21. `DOUBLED` is added to either.
_CLOSED = (Outcome.BUST, Outcome.CHARLIE, Outcome.BLACKJACK, Outcome.SURRENDER)
WAITING, DOUBLED, ENDINGS = 8, 16, 32

# The dealer's states below `DEALER_DRAWS` are final: 17 to 21, blackjack and bust.
DEALER_BLACKJACK, DEALER_DRAWS = 5, 8
_DEALER_TOTALS = (17, 18, 19, 20, 21, 21, 22)

# A seat's result in a round is one number below `RESULTS`: `NO_RESULT`, plus the half bets won,
# plus a `_BONUS` for each Charlie or five for a blackjack. Money is worked out later, exactly.
NO_RESULT, _BONUS, _BLACKJACK_BONUSES, RESULTS = 20, 40, 5, 256


class Game(NamedTuple):
    """What the kernel needs of the rules."""

    after: Array  # By state and card.
    unsplittable: Array  # By state: the same cards once the seat has all its hands.
    half: Array  # By a pair's state: one card of it, after the split.
    ending: Array  # By state, if it stands there.
    dealer_after: Array  # By the dealer's state and card; an upcard's is `DEALER_DRAWS` + card.
    gain: Array  # By ending and final dealer's state: what is added to the result.
    max_hands: int
    peeks: bool
    insurance: bool


SURRENDERED = _CLOSED.index(Outcome.SURRENDER)


@dataclass(frozen=True, slots=True)
class State:
    """A hand that stands for all those in its state, and its offers; none if it has no choice."""

    hand: Hand
    offered: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class CompiledRules:
    """`outcomes` is indexed as `game.gain` is."""

    rules: Rules
    game: Game
    states: tuple[State, ...]
    outcomes: tuple[Outcome | None, ...]

    def plays_of(self, chart: Chart) -> Array:
        """The chart's play by upcard and state."""
        plays = np.full((10, len(self.states)), STAND, np.uint8)
        upcards = [Card(letter) for letter in RANK_LETTERS]
        for number, state in enumerate(self.states):
            if state.offered:
                chosen = [chart.action(state.hand, upcard, state.offered) for upcard in upcards]
                plays[:, number] = [ACTIONS.index(action) for action in chosen]
        return plays

    def net_cents(self, result: int, bet_cents: int) -> int:
        bonuses, half_bets = divmod(result, _BONUS)
        net = (half_bets - NO_RESULT) * bet_cents // 2
        if bonuses == _BLACKJACK_BONUSES:
            return net + winnings_cents(bet_cents, self.rules.blackjack_pays)
        return net + bonuses * winnings_cents(bet_cents, self.rules.charlie_pays)


@lru_cache(maxsize=32)
def compile_rules(rules: Rules) -> CompiledRules:
    hands = _HandStates(rules)
    outcomes = tuple(
        _outcome(*divmod(index, DEALER_DRAWS)) for index in range(ENDINGS * DEALER_DRAWS)
    )
    game = Game(
        after=np.array(hands.after, np.uint16).ravel(),
        unsplittable=np.array(hands.unsplittable, np.uint16),
        half=np.array(hands.half, np.uint16),
        ending=np.array([_ending(state.hand, rules) for state in hands.states], np.uint8),
        dealer_after=_dealer_states(rules),
        gain=np.array(
            [_gain(o, i // DEALER_DRAWS, rules) for i, o in enumerate(outcomes)], np.int16
        ),
        max_hands=rules.max_hands,
        peeks=rules.hole_card == "peek",
        insurance=rules.insurance,
    )
    return CompiledRules(rules, game, tuple(hands.states), outcomes)


class _HandStates:
    """Finds every state from the empty hand. `hands` is how many the seat holds."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._numbers: dict[object, int] = {}
        self._found: list[tuple[tuple[int, ...], int]] = []
        self.states: list[State] = []
        self.after: list[list[int]] = []
        self.unsplittable: list[int] = []
        self.half: list[int] = []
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
        offered = offers(self._rules, ranks, hands) if len(ranks) > 1 and not hand.is_bust else ()
        key: object = (min(len(ranks), MANY_CARDS), hand.total, hand.soft, offered)
        if hand.is_bust:
            key = Outcome.BUST
        elif len(ranks) <= 2:
            key = (key, hand.from_split, hand.is_pair)
        if key not in self._numbers:
            self._numbers[key] = len(self.states)
            self._found.append((ranks, hands))
            self.states.append(State(hand, offered))
        return self._numbers[key]


def _ending(hand: Hand, rules: Rules) -> int:
    closed = (hand.is_bust, 0 < rules.charlie_cards == len(hand), hand.is_blackjack)
    return closed.index(True) if any(closed) else WAITING + max(hand.total - 16, 0)


def _dealer_states(rules: Rules) -> Array:
    found: list[tuple[int, ...]] = [(card,) for card in range(10)]
    numbers: dict[object, int] = {}

    def number(ranks: tuple[int, ...]) -> int:
        hand = hand_of(ranks)
        if hand.is_blackjack:
            return DEALER_BLACKJACK
        if hand.total > 17 or (hand.total == 17 and not (hand.soft and rules.hit_soft_17)):
            return _DEALER_TOTALS.index(min(hand.total, 22))
        if (hand.total, hand.soft) not in numbers:
            numbers[hand.total, hand.soft] = DEALER_DRAWS + len(found)
            found.append(ranks)
        return numbers[hand.total, hand.soft]

    rows = [[final] * RANKS for final in range(DEALER_DRAWS)]
    for state, ranks in enumerate(found, DEALER_DRAWS):  # The list grows as it is read.
        rows.append([number((*ranks, card)) for card in range(10)] + [state] * (RANKS - 10))
    return np.array(rows, np.uint8).ravel()


def _outcome(ending: int, dealer: int) -> Outcome | None:
    hand, ending = HandInPlay(0, 0), ending % DOUBLED
    if dealer >= len(_DEALER_TOTALS) or len(_CLOSED) <= ending < WAITING:
        return None
    if ending < WAITING:
        hand.outcome = _CLOSED[ending]
    hand.total = 16 + ending - WAITING
    return outcome_of(hand, _DEALER_TOTALS[dealer], dealer == DEALER_BLACKJACK)


def _gain(outcome: Outcome | None, ending: int, rules: Rules) -> int:
    if outcome is Outcome.BLACKJACK:
        return _BLACKJACK_BONUSES * _BONUS
    if outcome is Outcome.CHARLIE:
        return _BONUS
    return net_cents_of(outcome, 4 if ending >= DOUBLED else 2, rules) if outcome else 0
