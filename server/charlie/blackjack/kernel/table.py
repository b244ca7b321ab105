"""A table of playbooks on the kernel, with results in the event engine's terms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.game import MANY_CARDS, RESULTS, SHOWDOWNS, Array, compile_rules
from charlie.blackjack.kernel.heads_up import fuse, play_side_by_side
from charlie.blackjack.kernel.pieces import MOST_HANDS
from charlie.blackjack.kernel.rounds import (
    NOT_PLAYED,
    TRACED_CARDS,
    TRACED_RESULTS,
    VOIDS,
    RoundState,
    Seats,
    Sums,
    play_rounds,
)
from charlie.blackjack.kernel.shoe import COUNTS, DUE, Shoe, new_shoe
from charlie.blackjack.solver.hands import RANK_LETTERS
from charlie.blackjack.strategy.chart import Chart
from charlie.blackjack.strategy.playbook import HIGHEST_COUNT, LOWEST_COUNT, Playbook
from charlie.core.money import CENTS

_COUNTS = range(LOWEST_COUNT, HIGHEST_COUNT + 1)
_TRACED_AT_ONCE = 10_000
_MOST_ROUNDS_IN_A_SHOE = 8 * 52 // 4
_LETTERS = np.frombuffer(RANK_LETTERS.encode(), np.uint8)


def kernel_obstacle(playbook: Playbook) -> str | None:
    """Why the kernel cannot play this playbook, if it cannot."""
    for chart in (playbook.chart, *playbook.charts_from.values()):
        if any(cards >= MANY_CARDS for _, _, cards in chart.by_cards):
            return f"its chart has rows for {MANY_CARDS} cards or more"
    return None


@dataclass(frozen=True, slots=True)
class Trace:
    """A run, round by round.

    `nets` has each round's cents by seat, and `cards` every card dealt, as rank letters.
    """

    nets: Array
    cards: str


class KernelTable:
    """Plays independent streams of rounds. It keeps no state between them."""

    def __init__(self, rules: Rules, playbooks: Sequence[Playbook], min_bet: int) -> None:
        self._compiled = compile_rules(rules)
        self._counts = [playbook.count for playbook in playbooks]
        self._bet_cents = [
            [p.bet_at(count, min_bet) * CENTS for count in _COUNTS] for p in playbooks
        ]
        charts = [[playbook.chart_at(count) for count in _COUNTS] for playbook in playbooks]
        distinct: dict[int, Chart] = {id(chart): chart for row in charts for chart in row}
        plays = np.array([self._compiled.plays_of(chart) for chart in distinct.values()])
        numbers = {key: number for number, key in enumerate(distinct)}
        self._seats = Seats(
            plays=plays.ravel(),
            chart=np.array([numbers[id(c)] for row in charts for c in row], np.uint16),
            bets=np.array([cents > 0 for row in self._bet_cents for cents in row]),
            insures=np.array([p.insures_at(c) for p in playbooks for c in _COUNTS], np.uint8),
        )
        self._shortcut = fuse(self._compiled, plays, playbooks[0]) if len(playbooks) == 1 else None

    def play(self, rounds: int, seed: int | str) -> tuple[list[SeatTally], int]:
        """Each seat's sums, and the number of void rounds."""
        seats, sums, shoes = len(self._counts), self._new_sums(0), self._new_shoes(seed)
        paired, first, second = self._paired(rounds), 0, 0
        if self._shortcut and paired:
            game, round_ = self._compiled.game, self._new_round()
            first, second = play_side_by_side(
                game, shoes, self._seats, self._shortcut, round_, sums, paired
            )
        rounds -= 2 * paired
        while first < shoes[0].marks[DUE]:
            first = self._play(shoes[0], sums, first, 1)
            rounds -= 1
        self._play(shoes[1], sums, second, rounds)
        results = sums.results.reshape(seats, COUNTS, RESULTS)
        showdowns = sums.showdowns.reshape(seats, SHOWDOWNS)
        tallies = [self._tally(seat, results[seat], showdowns[seat]) for seat in range(seats)]
        return tallies, int(sums.marks[VOIDS])

    def trace(self, rounds: int, seed: int | str) -> Trace:
        """The same rounds as `play` with this seed, in the order of a single table."""
        seats, sums, shoes = (
            len(self._counts),
            self._new_sums(_TRACED_AT_ONCE),
            self._new_shoes(seed),
        )
        results, cards = [np.zeros(0, np.int64)], []

        def follow(shoe: Shoe, position: int, count: int) -> int:
            for done in range(0, count, _TRACED_AT_ONCE):
                sums.marks[:] = 0
                position = self._play(shoe, sums, position, min(_TRACED_AT_ONCE, count - done))
                results.append(sums.trace_results[: sums.marks[TRACED_RESULTS]].copy())
                cards.append(
                    _LETTERS[sums.trace_cards[: sums.marks[TRACED_CARDS]]].tobytes().decode()
                )
            return position

        played = self._paired(rounds)
        position = follow(shoes[0], 0, played)
        while position < shoes[0].marks[DUE]:
            position = follow(shoes[0], position, 1)
            played += 1
        follow(shoes[1], 0, rounds - played)
        indices, which = np.unique(np.concatenate(results), return_inverse=True)
        places = zip(*np.unravel_index(indices, (seats, COUNTS, RESULTS)), strict=True)
        nets = np.array([self._net_cents(*map(int, place)) for place in places], np.int64)
        return Trace(nets[which].reshape(rounds, seats), "".join(cards))

    def _paired(self, rounds: int) -> int:
        """How many rounds two shoes each play side by side.

        The first then goes on to its cut card, so that the second follows it as at one table.
        """
        return max(rounds - _MOST_ROUNDS_IN_A_SHOE, 0) // 2 if self._shortcut else 0

    def _new_shoes(self, seed: int | str) -> tuple[Shoe, Shoe]:
        rules = self._compiled.rules
        return new_shoe(rules, f"{seed}/1", self._counts), new_shoe(
            rules, f"{seed}/2", self._counts
        )

    def _play(self, shoe: Shoe, sums: Sums, position: int, rounds: int) -> int:
        return play_rounds(
            self._compiled.game, shoe, self._seats, self._new_round(), sums, position, rounds
        )

    def _new_round(self) -> RoundState:
        seats = len(self._counts)
        count, state, ended, result = np.zeros((4, seats), np.int64)
        return RoundState(count, state, ended, result, np.zeros(seats * MOST_HANDS, np.int64))

    def _new_sums(self, traced_rounds: int) -> Sums:
        seats = len(self._counts)
        return Sums(
            results=np.zeros(seats * COUNTS * RESULTS, np.int64),
            showdowns=np.zeros(seats * SHOWDOWNS, np.int64),
            trace_results=np.zeros(traced_rounds * seats, np.int64),
            trace_cards=np.zeros(traced_rounds * self._compiled.rules.decks * 52, np.uint8),
            marks=np.zeros(3, np.int64),
        )

    def _net_cents(self, seat: int, count: int, result: int) -> int:
        if result == NOT_PLAYED:
            return 0
        return self._compiled.net_cents(result, self._bet_cents[seat][count])

    def _tally(self, seat: int, results: Array, showdowns: Array) -> SeatTally:
        tally = SeatTally()
        for count, result in np.argwhere(results).tolist():
            rounds, value = int(results[count, result]), _COUNTS[count]
            tally.counts[value] += rounds
            if result != NOT_PLAYED:
                bet, net = self._bet_cents[seat][count], self._net_cents(seat, count, result)
                at_count = tally.by_count.setdefault(value, Tally())
                at_count.rounds += rounds
                at_count.bets += rounds * bet
                at_count.net += rounds * net
                at_count.bets_squared += rounds * bet * bet
                at_count.net_squared += rounds * net * net
                at_count.net_times_bets += rounds * net * bet
        tally.main = sum(tally.by_count.values(), Tally())
        tally.total = tally.main + Tally()
        for outcome, hands in zip(self._compiled.outcomes, showdowns.tolist(), strict=True):
            if outcome and hands:
                tally.outcomes[outcome] += hands
        return tally
