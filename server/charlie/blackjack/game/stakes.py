"""A round's working state for each seat and hand."""

from collections.abc import Mapping, Sequence

from charlie.blackjack.game.actions import Outcome
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.side_bets import SideBetResult
from charlie.core.money import CENTS

UNLIMITED_CENTS = 1 << 62


class HandInPlay:
    """A hand that is still changing. `outcome` is set once it is closed or settled."""

    __slots__ = (
        "cards",
        "from_split",
        "hand_id",
        "net_cents",
        "outcome",
        "soft",
        "stake_cents",
        "total",
    )

    def __init__(self, hand_id: int, stake_cents: int, from_split: bool = False) -> None:
        self.hand_id = hand_id
        self.stake_cents = stake_cents
        self.from_split = from_split
        self.cards: list[Card] = []
        self.total = 0
        self.soft = False
        self.outcome: Outcome | None = None
        self.net_cents = 0

    def add(self, card: Card) -> None:
        self.cards.append(card)
        total = self.total + card.value
        if card.value == 1 and total <= 11:
            total += 10
            self.soft = True
        elif total > 21 and self.soft:
            total -= 10
            self.soft = False
        self.total = total

    def freeze(self) -> Hand:
        return Hand(tuple(self.cards), self.total, self.soft, self.from_split)


class Stake:
    """One seat's part in one round. `bankroll_cents` is from before the bet; `None` is no limit."""

    __slots__ = (
        "bankroll_cents",
        "chips",
        "first_cards",
        "free_cents",
        "hands",
        "insurance_cents",
        "net_cents",
        "seat",
        "shares_with",
        "side_bets",
        "side_results",
    )

    def __init__(
        self,
        seat: int,
        chips: int,
        bankroll_cents: int | None = None,
        side_bets: Mapping[str, int] | None = None,
    ) -> None:
        self.seat = seat
        self.chips = chips
        self.bankroll_cents = bankroll_cents
        self.side_bets = {} if side_bets is None else side_bets
        staked = chips + sum(side_bets.values()) if side_bets else chips
        funds = UNLIMITED_CENTS if bankroll_cents is None else bankroll_cents
        self.free_cents = funds - staked * CENTS
        self.insurance_cents = 0
        self.net_cents = 0
        self.hands: list[HandInPlay] = []
        self.side_results: dict[str, SideBetResult] = {}
        self.first_cards: tuple[Card, ...] = ()
        self.shares_with: Sequence[Stake] = ()

    def spend(self, cents: int) -> None:
        """Stake more, which is then free on none of the player's boxes."""
        for stake in self.shares_with or (self,):
            stake.free_cents -= cents


def share_bankroll(boxes: Sequence[Stake]) -> None:
    """Make one player's boxes draw on one bankroll. Each was made with the whole of it."""
    if len(boxes) > 1:
        funds = UNLIMITED_CENTS if (cents := boxes[0].bankroll_cents) is None else cents
        staked = sum(box.chips + sum(box.side_bets.values()) for box in boxes)
        for box in boxes:
            box.free_cents, box.shares_with = funds - staked * CENTS, boxes
