"""Any game at a table with no server: a session, each seat's view, and endless bankrolls."""

from collections.abc import Callable, Sequence
from typing import Any

from charlie.core.contract import GameTable
from charlie.core.events import BetPlaced, Restaked, Seated, Told
from charlie.core.money import Bet
from charlie.core.session import Session, Stake
from charlie.core.view import Views

# A fresh bankroll covers this many of the dearest rounds.
_ROUNDS_COVERED = 1000


class OpenTable:
    """Seats that always bet, and hear what they may see. Whoever plays a round answers its turns.

    `on_told` is given every event, secrets included. `balances_before` has each seat's cents as
    the latest round began.
    """

    def __init__(
        self,
        table: GameTable,
        names: Sequence[str],
        on_told: Callable[[Sequence[Told]], object] = lambda told: None,
    ) -> None:
        self.table = table
        self.session: Session[Any] = Session(table.dealing)
        self.views = Views(table.new_view())
        self.balances_before: dict[int, int] = {}
        self._on_told = on_told
        self._bankroll_cents = table.bot_reserve_cents * _ROUNDS_COVERED
        cents = self._bankroll_cents
        self.tell([Seated(n, f"bot-{n}", name, True, cents) for n, name in enumerate(names)])

    def tell(self, told: Sequence[Told]) -> None:
        self.views.apply(told)
        self._on_told(told)

    def play_round(self, decide: Callable[[Any], object]) -> Any:
        """Play one round, in which each seat stays in with its stack or brings the most allowed."""
        self.tell(self.session.open_betting())
        stakes = [self._stake_of(seat.seat) for seat in self.views.public.seats]
        return self.session.play_round(stakes, decide, self.tell)

    def _stake_of(self, seat: int) -> Stake:
        table, state = self.table, self.views.public.seat(seat)
        if state.balance_cents < table.bot_reserve_cents:
            self.tell([Restaked(seat, self._bankroll_cents)])
        bet = table.standing_bet(seat) or Bet(table.limits.max_bet)
        self.tell([BetPlaced(seat, bet.chips, {})])
        self.balances_before[seat] = state.balance_cents
        return table.stake(seat, bet, state.balance_cents)
