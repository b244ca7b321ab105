"""What a hold'em bot knows when it must act, and the class that it subclasses."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import isnan
from random import Random
from typing import Any, NamedTuple, cast

from charlie import CharlieError
from charlie.games import CENTS, Amounts, GameBot, GameTurn, Move, Moved
from charlie_holdem.betting import BOARD_SIZES, CALL, CHECK, RAISE, STREETS, Betting
from charlie_holdem.retracing import Play, Start, retrace, start_and_moves


class Opponent(NamedTuple):
    """A player who has not folded, with the chips left behind and the bet on this street."""

    seat: int
    position: int
    stack_cents: int
    bet_cents: int


class Turn:
    """One decision. Use `random`, and a seed repeats a run.

    The betting is worked out only if it is asked for, so a bot pays for no more than it reads.
    """

    def __init__(
        self,
        seat: int,
        cards: tuple[str, ...],
        board: tuple[str, ...],
        actions: tuple[str, ...],
        raises: Amounts | None,
        random: Random,
        start: Start,
        moves: Sequence[Move | Moved],
    ) -> None:
        self.seat, self.cards, self.board = seat, cards, board
        self.actions, self.raises, self.random = actions, raises, random
        self._start, self._moves = start, moves

    @staticmethod
    def of(
        cards: str,
        board: str = "",
        plays: str = "",
        *,
        stacks: Sequence[float] = (200, 200),
        rules: Mapping[str, Any] | None = None,
        seed: int = 0,
    ) -> "Turn":
        """A turn for a test: that of whoever is to act after `plays`. Amounts are in chips.

        >>> turn = Turn.of("As Kd", "Ah 7c 2d", "raise:6 call raise:10")
        >>> turn.pot_cents, turn.to_call_cents, turn.actions
        (2200, 1000, ('fold', 'call', 'raise'))
        """
        from charlie_holdem.staging import staged_turn

        return turn_from(staged_turn(cards, board, plays, stacks, rules or {}, Random(seed)))

    @property
    def street(self) -> str:
        """One of "preflop", "flop", "turn" and "river"."""
        return STREETS[BOARD_SIZES.index(len(self.board))]

    @property
    def big_blind_cents(self) -> int:
        return self._start.settings.big_blind * CENTS

    @cached_property
    def pot_cents(self) -> int:
        """All that has been put in, with this street's bets."""
        return self._betting.pot

    @cached_property
    def to_call_cents(self) -> int:
        return min(self._betting.top_bet - self.bet_cents, self.stack_cents)

    @property
    def stack_cents(self) -> int:
        """The chips that this player has not put in."""
        return self._betting.stacks[self._place]

    @cached_property
    def bet_cents(self) -> int:
        """What this player has put in on this street."""
        return self._betting.bets[self._place]

    @property
    def pot_odds(self) -> float:
        """The equity at which a call breaks even. Chips that it cannot win are left out."""
        betting, owed = self._betting, self.to_call_cents
        own = betting.paid[self._place] + owed
        return owed / (sum([min(paid, own) for paid in betting.paid]) + owed) if owed else 0.0

    @property
    def players(self) -> int:
        """How many were dealt in."""
        return len(self._start.seats)

    @property
    def position(self) -> int:
        """The number of places before the button, which is 0."""
        return self.players - 1 - self._place

    @cached_property
    def opponents(self) -> tuple[Opponent, ...]:
        seats, betting = self._start.seats, self._betting
        others = (place for place in betting.live if place != self._place)
        button = len(seats) - 1
        return tuple(
            Opponent(seats[p], button - p, betting.stacks[p], betting.bets[p]) for p in others
        )

    @cached_property
    def effective_stack_cents(self) -> int:
        """The part of the stack that anyone could match."""
        most = max(each.stack_cents + each.bet_cents for each in self.opponents)
        return max(min(self.stack_cents, most - self.bet_cents), 1)

    @property
    def waiting(self) -> int:
        """How many others are still to act on this street, if nobody raises."""
        return sum(place != self._place for place in self._betting.waiting)

    @property
    def plays(self) -> Sequence[Play]:
        """Every move of this hand so far."""
        return self._retraced[1]

    def equity(self, opponents: int | None = None, samples: int = 300) -> float:
        """The share of the pot that these cards win against random hands, by default one each."""
        from charlie_holdem.odds import equity

        against = len(self.opponents) if opponents is None else opponents
        return equity(self.cards, self.board, against, samples, self.random.getrandbits(32))

    def cost_of(self, move: Move) -> int:
        """The cents that a move puts at stake, without any part that nobody could call."""
        if move.cents is None:
            return self.to_call_cents if move.action == CALL else 0
        return min(move.cents - self.bet_cents, self.effective_stack_cents)

    def check_or_call(self) -> str:
        return CHECK if CHECK in self.actions else CALL

    def check_or_fold(self) -> str:
        return self.actions[0]

    def raise_to(self, cents: float) -> Move:
        """The legal raise nearest to this total for the street, or else a check or a call."""
        if (raises := self.raises) is None:
            return Move(self.check_or_call())
        if isnan(cents):
            raise CharlieError("a raise is to a number of cents, not nan")
        if cents >= raises.most_cents:
            return Move(RAISE, raises.most_cents)
        chips = round(max(cents, raises.least_cents) / CENTS)
        return Move(RAISE, min(max(chips * CENTS, raises.least_cents), raises.most_cents))

    def raise_pot(self, fraction: float) -> Move:
        """`raise_to` a call, and this fraction of the pot that the call would make."""
        owed = self.to_call_cents
        return self.raise_to(self.bet_cents + owed + fraction * (self.pot_cents + owed))

    @cached_property
    def _retraced(self) -> tuple[Betting, list[Play]]:
        return retrace(self._start, self._moves)

    @property
    def _betting(self) -> Betting:
        return self._retraced[0]

    @cached_property
    def _place(self) -> int:
        return self._start.seats.index(self.seat)


class Bot(GameBot):
    """A hold'em player. Each seat gets its own instance. Only `play` is required."""

    @abstractmethod
    def play(self, turn: Turn) -> Move | str:
        """One of `turn.actions`; for a raise, a `Move` such as `turn.raise_pot` gives."""


def turn_from(turn: GameTurn) -> Turn:
    """The hold'em turn that follows from the events that a seat was sent."""
    cards, board = cast("tuple[tuple[str, ...], ...]", (turn.cards, turn.board))
    raises, so_far = turn.amounts.get(RAISE), start_and_moves(turn.log, turn.settings)
    return Turn(turn.seat, cards, board, turn.actions, raises, turn.random, *so_far)
