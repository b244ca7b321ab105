"""A table of playbooks on the kernel, with results in the event engine's terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.deals import MOST_ROUNDS_IN_A_SHOE, Block, Numbering, play_block
from charlie.blackjack.kernel.game import MANY_CARDS, RESULTS, SHOWDOWNS, Array, compile_rules
from charlie.blackjack.kernel.heads_up import Shortcut, fuse, new_lanes, play_side_by_side, shoe_in
from charlie.blackjack.kernel.luck import LuckMeter
from charlie.blackjack.kernel.luck_sums import luck_free_tally
from charlie.blackjack.kernel.payouts import Payouts, SideBets
from charlie.blackjack.kernel.rounds import (
    NOT_PLAYED,
    VOIDS,
    RoundState,
    Sums,
    new_round_state,
    play_rounds,
)
from charlie.blackjack.kernel.seats import EVERY_COUNT, compile_seats
from charlie.blackjack.kernel.shoe import COUNTS, DUE, FACE_OF, Shoe, new_shoe, random_state
from charlie.blackjack.strategy.playbook import Playbook
from charlie.core.money import CENTS

# A shorter stream is over before the shortcut would be compiled. The rounds are the same.
ROUNDS_WORTH_THE_SHORTCUT = 2_000_000

_CARD_OF = {face: card for card, face in FACE_OF.items()}


def kernel_obstacle(playbook: Playbook) -> str | None:
    """Why the kernel cannot play this playbook, if it cannot."""
    for chart in (playbook.chart, *playbook.charts_from.values()):
        if any(cards >= MANY_CARDS for _, _, cards in chart.by_cards):
            return f"its chart has rows for {MANY_CARDS} cards or more"
    return None


@dataclass(frozen=True, slots=True)
class Trace:
    """A run, round by round: each round's cents by seat, and the face of every card dealt."""

    nets: Array
    faces: Array

    @property
    def cards(self) -> Iterator[Card]:
        return map(_CARD_OF.__getitem__, self.faces.tobytes())


class KernelTable:
    """Plays independent streams of rounds. It keeps no state between them.

    Every seat places `side_bets`. With `numbered_shoes`, a stream's nth shoe is the same whatever
    is played at it.
    """

    def __init__(
        self,
        rules: Rules,
        playbooks: Sequence[Playbook],
        min_bet: int,
        side_bets: SideBets | None = None,
        *,
        luck_free: bool = False,
        numbered_shoes: bool = False,
    ) -> None:
        self._compiled = compile_rules(rules)
        self._playbooks, self._min_bet, self._side_bets = playbooks, min_bet, side_bets or {}
        self._numbered = numbered_shoes
        self._seats, counters = compile_seats(self._compiled, playbooks, min_bet)
        suited = bool(side_bets) or any(each.count.card_tags for each in playbooks)
        self._like = new_shoe(rules, 0, counters, suited)
        charts = [playbook.usual_chart for playbook in playbooks]
        self._meter = LuckMeter(self._compiled, charts) if luck_free else None
        several_boxes = any(each.most_boxes > 1 for each in playbooks)
        self._in_blocks = bool(side_bets) or several_boxes or luck_free or numbered_shoes
        first = playbooks[0]
        has_habits = first.error_rate or first.may_sit_out
        # A lone seat's stream is dealt from two shoes, which the shortcut plays side by side.
        self._paired = len(playbooks) == 1
        plain = len(counters) == 1 and not (self._in_blocks or suited or has_habits)
        self._has_shortcut = self._paired and plain

    def play(self, rounds: int, seed: int | str) -> tuple[list[SeatTally], int]:
        """Each seat's sums, and the number of void rounds."""
        sums, round_ = self._new_sums(), new_round_state(seed)
        tallies = [SeatTally() for _ in self._playbooks]
        if self._in_blocks:
            for block in self._blocks(rounds, seed, round_, sums):
                tallies = [a + b for a, b in zip(tallies, self._tallies_of(block), strict=True)]
        else:
            self._play_for_sums(rounds, seed, round_, sums)
            results = sums.results.reshape(-1, COUNTS, RESULTS)
            tallies = [self._tally(*each) for each in zip(self._playbooks, results, strict=True)]
        for tally, showdowns in zip(tallies, sums.showdowns.reshape(-1, SHOWDOWNS), strict=True):
            for outcome, hands in zip(self._compiled.outcomes, showdowns.tolist(), strict=True):
                if outcome and hands:
                    tally.outcomes[outcome] += hands
        return tallies, int(round_.slots[VOIDS])

    def compile_for(self, rounds: int) -> None:
        """Compile now the loops that a run of this length will need."""
        long = self._has_shortcut and rounds >= ROUNDS_WORTH_THE_SHORTCUT
        self.play(ROUNDS_WORTH_THE_SHORTCUT if long else 1, 0)

    def trace(self, rounds: int, seed: int | str) -> Trace:
        """The same rounds as `play` with this seed, in the order of a single table."""
        nets, faces, seats = [], [], range(len(self._playbooks))
        for block in self._blocks(rounds, seed, new_round_state(seed), self._new_sums()):
            nets.append(np.stack([self._payouts.paid(block, seat).total for seat in seats], axis=1))
            faces.append(block.deals.cards.copy())
        return Trace(np.concatenate(nets), np.concatenate(faces))

    @cached_property
    def _payouts(self) -> Payouts:
        return Payouts(self._compiled, self._playbooks, self._min_bet, self._side_bets)

    @cached_property
    def _shortcut(self) -> Shortcut:
        return fuse(self._compiled, self._seats)

    def _first_shoes_rounds(self, rounds: int) -> int:
        """The least that a stream's first shoe plays.

        It goes on to its cut card, and then the second follows it as at one table.
        """
        paired = self._paired and not self._numbered
        return max(rounds - MOST_ROUNDS_IN_A_SHOE, 0) // 2 if paired else 0

    def _play_for_sums(self, rounds: int, seed: int | str, round_: RoundState, sums: Sums) -> None:
        game, seats, least = self._compiled.game, self._seats, self._first_shoes_rounds(rounds)
        first, second = self._new_shoe(f"{seed}/1"), self._new_shoe(f"{seed}/2")
        if self._has_shortcut and rounds >= ROUNDS_WORTH_THE_SHORTCUT:
            lanes = new_lanes([first, second])
            play_side_by_side(game, lanes, self._like, seats, self._shortcut, round_, sums, least)
            first, second = shoe_in(lanes, 0, self._like), shoe_in(lanes, 1, self._like)
            (position, later), left = lanes.position.tolist(), rounds - 2 * least
        else:
            position = play_rounds(game, first, seats, round_, sums, 0, least)
            later, left = 0, rounds - least
        while position < first.marks[DUE]:
            position, left = play_rounds(game, first, seats, round_, sums, position, 1), left - 1
        play_rounds(game, second, seats, round_, sums, later, left)

    def _blocks(
        self, rounds: int, seed: int | str, round_: RoundState, sums: Sums
    ) -> Iterator[Block]:
        """A stream's rounds, in blocks of whole shoes. Each block overwrites the last."""
        game, seats, block = self._compiled.game, self._seats, Block.empty(len(self._playbooks))
        ordered = self._like.cards if self._numbered else np.zeros(0, np.uint8)
        numbering = Numbering(ordered, random_state(seed), np.zeros(1, np.int64))
        least = self._first_shoes_rounds(rounds)
        for half, wanted in ((1, least), (2, rounds)):
            shoe, position = self._new_shoe(f"{seed}/{half}"), 0
            while (wanted := min(wanted, rounds)) > 0:
                position, played = play_block(
                    game, shoe, seats, round_, sums, numbering, block, position, wanted, rounds
                )
                wanted, rounds = wanted - played, rounds - played
                yield block.first(played)

    def _new_shoe(self, seed: str) -> Shoe:
        like = self._like
        copies = {name: getattr(like, name).copy() for name in ("cards", "marks", "running")}
        return like._replace(random=random_state(seed), **copies)

    def _new_sums(self) -> Sums:
        seats = len(self._playbooks)
        return Sums(
            np.zeros(seats * COUNTS * RESULTS, np.int64), np.zeros(seats * SHOWDOWNS, np.int64)
        )

    def _tallies_of(self, block: Block) -> Iterator[SeatTally]:
        luck = self._meter.luck_in(block.deals) if self._meter else None
        for seat in range(len(self._playbooks)):
            paid = self._payouts.paid(block, seat)
            tally = self._payouts.tally(paid, seat)
            if luck is not None:
                cents, bets = luck[:, seat] * paid.box_bets, paid.box_bets * paid.boxes
                tally.luck_free = luck_free_tally(block.deals, cents, bets, paid.total, paid.counts)
            yield tally

    def _tally(self, playbook: Playbook, results: Array) -> SeatTally:
        tally = SeatTally()
        for index, result in np.argwhere(results).tolist():
            rounds, count = int(results[index, result]), EVERY_COUNT[index]
            tally.counts[count] += rounds
            if result != NOT_PLAYED:
                bet = playbook.bet_at(count, self._min_bet) * CENTS
                net = self._compiled.net_cents(result, bet)
                part = tally.by_count.setdefault(count, Tally())
                part.add_many(rounds, bet, rounds * net, rounds * net * net)
        tally.main = tally.total = sum(tally.by_count.values(), Tally())
        return tally
