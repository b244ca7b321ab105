"""The event engine's rounds, written as the kernel writes its own, so that one meter reads both."""

from collections.abc import Sequence

import numpy as np

from charlie.blackjack.game.round import Round
from charlie.blackjack.kernel.deals import Deals
from charlie.blackjack.kernel.game import ACTIONS

_PLAY_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}


class DealLog:
    """Gathers whole shoes' rounds."""

    def __init__(self) -> None:
        self._rounds: list[tuple[int, ...]] = []
        self._boxes: list[Sequence[int]] = []
        self._cards, self._plays = bytearray(), bytearray()

    def __len__(self) -> int:
        return len(self._rounds)

    def add(self, round_: Round | None, starts_shoe: bool, boxes: Sequence[int]) -> None:
        """Log a finished round, or with `None` one that all sat out. `boxes` is by seat."""
        insured = 0
        if round_:
            self._cards.extend([card.value - 1 for card in round_.cards])
            self._plays.extend([_PLAY_NUMBERS[p] for p in round_.plays if p in _PLAY_NUMBERS])
            insured = sum(bool(stake.insurance_cents) << n for n, stake in enumerate(round_.stakes))
        self._rounds.append((starts_shoe, len(self._cards), len(self._plays), insured, 0))
        self._boxes.append(boxes)

    def deals(self) -> Deals:
        return Deals(
            np.array(self._rounds, np.int64),
            np.array(self._boxes, np.int64),
            np.array(self._cards, np.uint8),
            np.array(self._plays, np.uint8),
        )
