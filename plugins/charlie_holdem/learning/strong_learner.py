"""A learner with the features that a poker player thinks in."""

import math
from collections import Counter
from collections.abc import Sequence

from charlie.games import CENTS, Move
from charlie_holdem.betting import CALL, FOLD, RAISE, STREETS
from charlie_holdem.cards import RANKS, kind_of
from charlie_holdem.learning.learner import Learner
from charlie_holdem.odds import equities, share_as_good
from charlie_holdem.turn import Turn

_SAMPLES = 200
# Equity against this many random hands says how a hand fares against one that is good.
_STRONG_FIELD = 3
# A fold's label is always 0, so an error in predicting it should count for next to nothing.
_FOLD_SCALE = 0.01


class StrongLearner(Learner):
    """Its features are equity, pot odds, position and the betting so far. All lie near 0 to 1.

    Amounts are measured in pots or in big blinds, so what it learns holds at any stakes.
    """

    def state_features(self, turn: Turn) -> Sequence[float]:
        return [*_cards(turn), *_stakes(turn), *_position(turn), *_betting(turn)]

    def action_features(self, turn: Turn, move: Move) -> Sequence[float]:
        cost, pot, owed = turn.cost_of(move), turn.pot_cents, turn.to_call_cents
        raised = max(cost - owed, 0)
        return [
            move.action == FOLD,
            move.action == RAISE,
            cost / (pot + cost),
            math.log1p(raised / (pot + owed)) / 2,
            raised / (pot + owed + 2 * raised),
            cost / turn.effective_stack_cents,
        ]

    def scale(self, turn: Turn, move: Move) -> float:
        """The pot after the move, so that small pots are learned as well as large ones."""
        pot = (turn.pot_cents + turn.cost_of(move)) / CENTS
        return _FOLD_SCALE * pot if move.action == FOLD else pot


BY_FEATURES: dict[str, type[Learner]] = {"strong": StrongLearner, "basic": Learner}


def _cards(turn: Turn) -> list[float]:
    count, seed = len(turn.opponents), turn.random.getrandbits(32)
    shares = equities(turn.cards, turn.board, max(count, _STRONG_FIELD), _SAMPLES, seed)
    ranks, suits = (Counter(card[part] for card in turn.board) for part in (0, 1))
    return [
        *(turn.street == street for street in STREETS),
        shares[0],
        shares[_STRONG_FIELD - 1],
        shares[count - 1],
        -math.log(share_as_good(turn.cards)) / 5,
        kind_of(turn.cards + turn.board) / 4,
        max(map(RANKS.index, ranks), default=0) / 12,
        (len(turn.board) - len(ranks)) / 2,
        max(suits.values(), default=0) / 4,
    ]


def _stakes(turn: Turn) -> list[float]:
    return [
        2 * turn.pot_odds,
        turn.to_call_cents > 0,
        math.log1p(turn.pot_cents / turn.big_blind_cents) / 4,
        math.log1p(turn.effective_stack_cents / turn.pot_cents) / 4,
        sum(not each.stack_cents for each in turn.opponents) / len(turn.opponents),
    ]


def _position(turn: Turn) -> list[float]:
    count = len(turn.opponents)
    behind = sum(each.position < turn.position for each in turn.opponents)
    return [1 / count, turn.players == 2, turn.position / 5, behind / count, turn.waiting / 3]


def _betting(turn: Turn) -> list[float]:
    """The raises and calls of this player and of those still in: now, earlier, and preflop."""
    live, street = {each.seat for each in turn.opponents}, turn.street
    counts, pots_bet, has_the_lead = [0.0] * 12, 0.0, False
    for play in turn.plays:
        is_own = play.seat == turn.seat
        if play.action in (RAISE, CALL) and (is_own or play.seat in live):
            when = 0 if play.street == street else 1 if play.street != STREETS[0] else 2
            counts[4 * when + 2 * is_own + (play.action == CALL)] += 0.5
        if play.action == RAISE:
            has_the_lead = is_own
            if not is_own:
                pots_bet = (play.cents - play.owed_cents) / (play.pot_cents + play.owed_cents)
    return [*counts, math.log1p(pots_bet) / 2, has_the_lead]
