"""One hand of hold'em, from the blinds to the pots, without its events."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import sub
from random import Random

from charlie import games
from charlie.games import CENTS, Amounts, Decision, Event, Move, Player, Secret
from charlie_holdem.betting import BOARD_SIZES, CALL, CHECK, FOLD, RAISE, RIVER
from charlie_holdem.cards import BOARD_SIZE, HOLE_SIZE, strength
from charlie_holdem.pots import AllIn, Pot, pots_of, shares, won
from charlie_holdem.retracing import Start
from charlie_holdem.settings import Settings, opening_betting
from charlie_holdem.turn import Turn

Told = list[Event | Secret]

# Amounts cannot change, and the same few are offered again and again.
_amounts = lru_cache(maxsize=4096)(Amounts)


@dataclass(frozen=True, slots=True)
class HandResult(games.Result):
    """A result that remembers any all-in, so that the arena can value it by equity."""

    all_in: AllIn | None = None


class QuietMatch(games.QuickMatch):
    """The last player has the button. No card is burned, since a fair shuffle needs none."""

    def __init__(self, settings: Settings, players: Sequence[Player], cards: Sequence[str]) -> None:
        count, dealt = len(players), HOLE_SIZE * len(players)
        self._seats = [player.seat for player in players]
        self._start = Start(settings, self._seats, [player.cents for player in players])
        self._betting = opening_betting(settings, self._start.stacks_cents)
        # A record may list too few cards. Charlie explains the errors that this and `_deal` raise.
        self._holes = list(zip(cards[:count], cards[count:dealt], strict=True))
        self._coming = tuple(cards[dealt : dealt + BOARD_SIZE])
        self._board: tuple[str, ...] = ()
        self._moves: tuple[Move, ...] = ()

    def deal(self) -> Told:
        self._go_on()
        return []

    def apply(self, seat: int, move: Move) -> Told:
        self._moves += (move,)
        self._betting.play(move.action, move.cents)
        self._go_on()
        return []

    def turn(self, random: Random) -> Turn:
        place = self._betting.waiting[0]
        return Turn(
            self._seats[place],
            self._holes[place],
            self._board,
            self._actions,
            self._raises,
            random,
            self._start,
            self._moves,
        )

    def _go_on(self) -> None:
        betting = self._betting
        if not betting.waiting:
            if betting.top_bet:
                self._gather_bets()
            if betting.is_closed:
                self._finish()
                return
            betting.next_street()
            self._deal(betting.street)
        place = betting.waiting[0]
        actions: tuple[str, ...] = (
            (FOLD, CALL) if betting.bets[place] < betting.top_bet else (CHECK,)
        )
        self._raises, amounts = None, {}
        if not betting.why_no_raise():
            # Split pots leave odd cents in stacks. Only an all-in may bring them into a raise.
            least, most = betting.raise_range()
            least += -least % CENTS
            self._raises = amounts[RAISE] = _amounts(least if least < most else most, most)
            actions += (RAISE,)
        self._actions = actions
        self.decision = Decision(self._seats[place], actions, actions[0], amounts)

    def _gather_bets(self) -> tuple[int, int]:
        return self._betting.gather_bets()

    def _deal(self, street: int) -> None:
        self._board = self._coming[: BOARD_SIZES[street]]
        if len(self._board) < BOARD_SIZES[street]:
            raise IndexError("the cards have run out")

    def _finish(self) -> list[Pot]:
        """Settle the hand, and give the pots with their winners."""
        betting, seats, holes = self._betting, self._seats, self._holes
        pots, all_in = pots_of(betting), None
        nets = list(map(sub, betting.stacks, self._start.stacks_cents))
        if len(betting.live) > 1:
            if betting.street < RIVER:
                all_in = AllIn(seats, holes, self._board, pots, nets.copy())
                self._deal(RIVER)
            pots = won(
                pots, {place: strength(holes[place] + self._board) for place in betting.live}
            )
        for pot in pots:
            for place, cents in shares(pot):
                nets[place] += cents
        self.result = HandResult(dict(zip(seats, nets, strict=True)), {}, all_in)
        return pots
