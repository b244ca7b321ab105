"""One hand of hold'em at a table, with the events that tell it and its showdown."""

from collections.abc import Sequence

from charlie import games
from charlie.games import Move, Player
from charlie_holdem.betting import BOARD_SIZES, RAISE
from charlie_holdem.events import BetReturned, BetsGathered, Mucked, Posted, PotWon
from charlie_holdem.match import QuietMatch, Told
from charlie_holdem.pots import Pot, pots_of, shares
from charlie_holdem.settings import Settings, blind_places


class ToldMatch(QuietMatch):
    """Adds no rule of betting or paying. It only says what each step did."""

    def __init__(self, settings: Settings, players: Sequence[Player], cards: Sequence[str]) -> None:
        super().__init__(settings, players, cards)
        self._told: Told = []
        # It is the street and the place of the last raise.
        self._last_raise = (-1, -1)

    def deal(self) -> Told:
        betting, seats = self._betting, self._seats
        antes = zip(seats, betting.antes, strict=True)
        self._told = [Posted(seat, "ante", cents) for seat, cents in antes if cents]
        for place, kind in zip(blind_places(len(seats)), ("small blind", "big blind"), strict=True):
            if betting.bets[place]:
                self._told.append(Posted(seats[place], kind, betting.bets[place]))
        self._told += map(games.held_face_down, seats, self._holes)
        super().deal()
        return self._told

    def apply(self, seat: int, move: Move) -> Told:
        if move.action == RAISE:
            self._last_raise = (self._betting.street, self._betting.waiting[0])
        self._told = []
        super().apply(seat, move)
        return self._told

    def _gather_bets(self) -> tuple[int, int]:
        place, uncalled = super()._gather_bets()
        if uncalled:
            self._told.append(BetReturned(self._seats[place], uncalled))
        self._told.append(BetsGathered([pot.amount for pot in pots_of(self._betting)]))
        return place, uncalled

    def _deal(self, street: int) -> None:
        before = len(self._board)
        super()._deal(street)
        for size in BOARD_SIZES:
            if before < size <= len(self._board):
                self._told.append(games.held_face_up(None, self._board[:size]))

    def _finish(self) -> list[Pot]:
        # Hands are turned up before any cards that are still to come.
        before_run_out, pots = len(self._told), super()._finish()
        if len(self._betting.live) > 1:
            self._told[before_run_out:before_run_out] = self._showdown(pots[0].places)
        for number, pot in enumerate(pots):
            for place, cents in shares(pot):
                share = PotWon(self._seats[place], cents, number, len(pots), len(pot.places))
                self._told.append(share)
        return pots

    def _showdown(self, winners: list[int]) -> Told:
        """The player who was called shows first. Unless someone is all in, other losers muck."""
        betting, live, (street, raiser) = self._betting, self._betting.live, self._last_raise
        first = live.index(raiser) if street == betting.street else 0
        in_turn = shown = live[first:] + live[:first]
        if all(betting.stacks[place] for place in live):
            shown = [place for place in in_turn if place == in_turn[0] or place in winners]
        told: Told = [games.held_face_up(self._seats[p], self._holes[p]) for p in shown]
        return told + [Mucked(self._seats[place]) for place in in_turn if place not in shown]
