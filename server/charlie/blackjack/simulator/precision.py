"""When a run's intervals are tight enough."""

from charlie.blackjack.simulator.chunks import Gathered
from charlie.headless.moments import Z95

_FEWEST_ROUNDS = 100  # A few equal results have no spread, and would pass for exact.
_PATIENCE_ROUNDS = 100_000


class Precision:
    """Decides when a run has reached the precision asked for.

    Follows the first `seats` seats chunk by chunk, but none that has stopped betting.
    """

    def __init__(self, half_width: float, seats: int, luck_free: bool) -> None:
        self.share = 0.0
        self._half_width = half_width
        self._seats = seats
        self._luck_free = luck_free
        self._last_bets: dict[int, tuple[int, int]] = {}

    def reached(self, gathered: Gathered) -> bool:
        """Whether to stop here. It sets `share`, an estimate of the part of the work done."""
        shares = []
        for seat, tally in enumerate(gathered.tallies[: self._seats]):
            measured = tally.luck_free.by_bets if self._luck_free else tally.total
            played, se = tally.total.rounds, measured.se
            before, when = self._last_bets.get(seat, (0, 0))
            if played > before:
                self._last_bets[seat] = (played, gathered.rounds)
            elif gathered.rounds - when >= _PATIENCE_ROUNDS:
                continue
            if se is None or played < _FEWEST_ROUNDS:
                shares.append(0.0)
            elif Z95 * se > self._half_width:
                shares.append((self._half_width / (Z95 * se)) ** 2)
        self.share = min(shares, default=1.0)
        return not shares
