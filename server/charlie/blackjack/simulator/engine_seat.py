"""A seat at the event engine's table: its bot, its count and its results."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.blackjack.game.actions import Outcome
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.plugins.base import Bot, overrides
from charlie.blackjack.strategy.counts import LOWEST_COUNT, Count
from charlie.core.money import CENTS


class RunningCount:
    """A count of the cards seen, in points, kept up round by round. `value` is for bets."""

    def __init__(self, count: Count) -> None:
        self.count = count
        self.by_card = count.points(betting=True)
        self.points = self.value = 0


class Seat:
    """A bot, its money and its results. `places` are the numbers that its boxes have in events."""

    count: RunningCount

    def __init__(self, index: int, label: str, bot: Bot, random: Random, cents: int) -> None:
        self.index = index
        self.label = label
        self.bot = bot
        self.random = random
        self.bankroll_cents = cents
        self.net_cents = 0
        self.chooses_bets = overrides(bot, "bet")
        self.side_bets_from = LOWEST_COUNT
        self.places = [index]
        self._start_tally()

    def add(self, stakes: Sequence[Stake]) -> None:
        """Count the seat's boxes in a settled round."""
        net = 0
        for stake in stakes:
            net += stake.net_cents
            for hand in stake.hands:
                self.outcomes[hand.outcome] += 1
        self.bankroll_cents += net
        self.net_cents += net
        main_net = net - self._add_side_bets(stakes) if stake.side_bets else net
        self.results[self.count.value, stake.chips, len(stakes), main_net, net] += 1

    def take_tally(self) -> SeatTally:
        """The sums since they were last taken."""
        tally = SeatTally(side_bets=self.side_bets, counts=Counter(self.unplayed))
        tally.outcomes.update({outcome: n for outcome, n in self.outcomes.items() if outcome})
        for (count, chips, boxes, main_net, net), times in self.results.items():
            tally.counts[count] += times
            if boxes > 1:
                tally.extra_boxes[count] += times * (boxes - 1)
            at_count = tally.by_count.setdefault(count, Tally())
            for part, cents in ((tally.total, net), (tally.main, main_net), (at_count, main_net)):
                part.add_many(times, chips * boxes * CENTS, times * cents, times * cents * cents)
        self._start_tally()
        return tally

    def _add_side_bets(self, stakes: Sequence[Stake]) -> int:
        """Count the side bets, which every box has alike, and give what they won."""
        won = 0
        for name, chips in stakes[0].side_bets.items():
            net = sum(stake.side_results[name].net_cents for stake in stakes)
            self.side_bets.setdefault(name, Tally()).add(chips * len(stakes) * CENTS, net)
            won += net
        return won

    def _start_tally(self) -> None:
        # Rounds end in few ways, and counting those is far quicker than keeping every sum.
        self.results: defaultdict[tuple[int, ...], int] = defaultdict(int)
        self.unplayed: defaultdict[int, int] = defaultdict(int)
        self.outcomes: defaultdict[Outcome | None, int] = defaultdict(int)
        self.side_bets: dict[str, Tally] = {}

    def __str__(self) -> str:
        return f"the bot {self.label!r} in seat {self.index + 1}"
