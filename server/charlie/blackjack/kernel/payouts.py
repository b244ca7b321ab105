"""The cents of a block's rounds, with several boxes and side bets, and their exact sums."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.kernel.deals import CARDS_END, DEALER_NATURAL, Block
from charlie.blackjack.kernel.game import RESULTS, Array, CompiledRules
from charlie.blackjack.kernel.rounds import NOT_PLAYED, SLOTS
from charlie.blackjack.kernel.seats import EVERY_COUNT
from charlie.blackjack.kernel.shoe import COUNTS, FACE_OF
from charlie.blackjack.plugins.first_cards import FirstCardsTable
from charlie.blackjack.strategy.counts import LOWEST_COUNT
from charlie.blackjack.strategy.playbook import Playbook
from charlie.core.money import CENTS

SideBets = Mapping[str, tuple[FirstCardsTable, int]]

# A block's sum of squares fits in 64 bits while no amount is larger than this.
_LARGEST_SAFE_CENTS = 1 << 24
_PLACE_IN_DECK = np.zeros(256, np.int64)
_PLACE_IN_DECK[[FACE_OF[card] for card in DECK]] = range(len(DECK))


class Paid(NamedTuple):
    """One seat's rounds, in cents. Each array is by round, and covers all of the seat's boxes."""

    counts: Array  # Less `LOWEST_COUNT`.
    boxes: Array  # None in a void round.
    box_bets: Array
    main: Array
    side_bets: dict[str, tuple[Array, Array]]  # The stakes, and the results.

    @property
    def total(self) -> Array:
        return sum((nets for _, nets in self.side_bets.values()), self.main)


class Payouts:
    """Turns results into cents, for a table's playbooks and the side bets that they place."""

    def __init__(
        self, rules: CompiledRules, playbooks: Sequence[Playbook], min_bet: int, side_bets: SideBets
    ) -> None:
        self._rules, self._playbooks, self._side_bets = rules, playbooks, side_bets
        bets = [[p.bet_at(count, min_bet) * CENTS for count in EVERY_COUNT] for p in playbooks]
        self._bets = np.array(bets, np.int64)
        nets = {
            bet: [rules.net_cents(n, bet) for n in range(NOT_PLAYED)]
            for bet in set(self._bets.ravel().tolist())
        }
        # By seat, count and result.
        self._nets = np.array([[[*nets[bet], 0] for bet in row] for row in bets], np.int64)

    def paid(self, block: Block, seat: int) -> Paid:
        deals, counts = block.deals, block.counts[:, seat]
        boxes, rows = deals.boxes[:, seat], np.arange(len(counts))
        before, nets = deals.boxes[:, :seat].sum(axis=1), self._nets[seat].ravel()
        boxes = boxes * (block.results[:, 0] != NOT_PLAYED)
        main = np.zeros(len(counts), np.int64)
        for box in range(self._playbooks[seat].most_boxes):
            results = block.results[rows, (before + box) % SLOTS]
            main += nets[counts * RESULTS + results] * (box < boxes)
        sides = self._paid_side_bets(block, seat, before, boxes) if self._side_bets else {}
        return Paid(counts, boxes, self._bets[seat][counts], main, sides)

    def tally(self, paid: Paid, seat: int) -> SeatTally:
        """A seat's sums over a block, but for its outcomes."""
        tally, played = SeatTally(), paid.boxes > 0
        for count, rounds in _nonzero(np.bincount(paid.counts)):
            tally.counts[count + LOWEST_COUNT] = rounds
        counts, (main,) = paid.counts[played], _roomy(paid.main[played])
        nets, squares = np.zeros((2, COUNTS), main.dtype)
        np.add.at(nets, counts, main)
        np.add.at(squares, counts, main * main)
        for index, rounds in _nonzero(np.bincount(counts)):
            count = index + LOWEST_COUNT
            boxes = self._playbooks[seat].boxes_at(count)
            part = tally.by_count[count] = Tally()
            part.add_many(
                rounds, int(self._bets[seat, index]) * boxes, int(nets[index]), int(squares[index])
            )
            if boxes > 1:
                tally.extra_boxes[count] = rounds * (boxes - 1)
        tally.main = tally.total = sum(tally.by_count.values(), Tally())
        if paid.side_bets:
            tally.total = Tally.of(
                *_roomy((paid.box_bets * paid.boxes)[played], paid.total[played])
            )
        for name, (stakes, results) in paid.side_bets.items():
            if (placed := stakes > 0).any():
                tally.side_bets[name] = Tally.of(*_roomy(stakes[placed], results[placed]))
        return tally

    def _paid_side_bets(
        self, block: Block, seat: int, before: Array, boxes: Array
    ) -> dict[str, tuple[Array, Array]]:
        deals, playbook = block.deals, self._playbooks[seat]
        if playbook.side_bets_from is not None:
            boxes = boxes * (block.counts[:, seat] + LOWEST_COUNT >= playbook.side_bets_from)
        starts = np.concatenate([[0], deals.rounds[:-1, CARDS_END]])
        dealt, natural = deals.boxes.sum(axis=1), deals.rounds[:, DEALER_NATURAL]
        paid = {
            name: (boxes * chips * CENTS, np.zeros_like(boxes))
            for name, (_, chips) in self._side_bets.items()
        }
        for box in range(playbook.most_boxes):
            rows = np.flatnonzero(box < boxes)
            first, upcard = (starts + before + box)[rows], (starts + dealt)[rows]
            places = (first, first + dealt[rows] + 1, upcard)
            cards = [_PLACE_IN_DECK[deals.cards[place]] for place in places]
            for name, (table, chips) in self._side_bets.items():
                lines = table.lines[(*cards, natural[rows])]
                paid[name][1][rows] += np.array(table.nets_cents(chips))[lines]
        return paid


def _nonzero(counted: Array) -> list[tuple[int, int]]:
    return [(index, number) for index, number in enumerate(counted.tolist()) if number]


def _roomy(*amounts: Array) -> list[Array]:
    """The arrays, as Python's unbounded integers if their squares could overflow."""
    safe = all(np.abs(each).max(initial=0) <= _LARGEST_SAFE_CENTS for each in amounts)
    return [each if safe else each.astype(object) for each in amounts]
