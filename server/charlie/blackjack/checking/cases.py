"""The tables and hands that a check visits, and the records of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, cycle
from typing import Any

from charlie.blackjack.game.cards import Card, parse_cards
from charlie.blackjack.game.dealer import dealer_peeks
from charlie.blackjack.game.listed_cards import ListedCards
from charlie.blackjack.game.records import record_of
from charlie.blackjack.game.round import FIRST_ROUND, Numbering, Round
from charlie.blackjack.game.rules import PRESETS, Rules
from charlie.blackjack.game.stakes import Stake
from charlie.core.session import Session

TABLES = {name: Rules.preset(name) for name in PRESETS} | {
    "strict": Rules(decks=8, double_on="10-11", max_hands=1, insurance=False),
    "loose": Rules(hole_card="none", surrender="early", hit_split_aces=True, resplit_aces=True),
    "deep": Rules(decks=1, penetration=0.95),
}


@dataclass(frozen=True, slots=True)
class Case:
    """A rigged round. `plays` are made whatever the plugin says, as far as they are on offer."""

    hand: str
    upcard: str
    draws: str = ""
    plays: str = ""
    spare_cents: int = 100_000
    hole: str = "7d"

    def cards(self, rules: Rules) -> tuple[Card, ...]:
        first, second = self.hand.split()
        hole = self.hole if dealer_peeks(rules) else ""
        return parse_cards(f"{first} {self.upcard} {second} {hole} {self.draws}")


_PAIRS = [f"{rank}h {rank}c" for rank in "A23456789T"]
_OTHERS = ["Kh Qc", "2h 3c", "5h 4c", "6h 5c", "Th 2c", "Th 6c", "Th 7c", "Ah 2c", "Ah 7c", "Ah Kc"]
CASES = [
    *(Case(hand, upcard) for hand in _PAIRS + _OTHERS for upcard in ("6s", "Ts", "As")),
    # No money to double or split, with and without enough to insure.
    *(
        Case(hand, upcard, spare_cents=cents)
        for hand in ("Ah Ac", "8h 8c", "6h 5c", "Ah 7c")
        for upcard, cents in (("6s", 0), ("As", 250))
    ),
    Case("Ah Ac", "6s", "Ad 5d Kd 9d", "split split"),
    Case("Ah Ac", "6s", "Kd 5d", "split"),
    Case("8h 8c", "6s", "8d 8s Th 3d 2d", "split split split"),
    Case("Th Jc", "6s", "Kd Qs Kh Ad", "split split split"),
    Case("Ah 4c", "9s", "6d", "hit"),
    Case("Ah 2c", "9s", "3d 5d", "hit hit"),
    Case("5h 3c", "6s", "3d", "hit"),
    Case("Ah 2c", "5s", "4d", "hit"),
    Case("Th 2c", "Ts", "4d", "hit"),
    Case("2h 2c", "Ts", "2d Ad Ah 2s 3d 3h Ac", "hit " * 7),
    Case("Th 9c", "As", hole="Kd"),
    Case("Ah Kc", "As", hole="Kd"),
    Case("7h 7c", "7s", "7d", "hit", hole="9d"),
]


def rigged(
    rules: Rules, cards: Iterable[Card], numbering: Numbering = FIRST_ROUND
) -> Session[Round]:
    """A session that deals the given cards, and then as many ordinary ones as a round needs."""
    endless = chain(cards, cycle(parse_cards("9c Jd 4s Qh 6d Ks 5d Tc")))
    return Session(ListedCards(rules, endless, numbering=numbering))


def sketch_of(table: str, round_: Round) -> dict[str, Any]:
    """A round so far, which is quick to send before each call."""
    return {
        "table": table,
        "stakes": [(stake.chips, stake.bankroll_cents) for stake in round_.stakes],
        "cards": " ".join(round_.cards),
        "plays": list(round_.plays),
    }


def record_from(sketch: dict[str, Any]) -> dict[str, Any]:
    """A whole round's record, in which the seats stand from where the sketch ends."""
    stakes = [Stake(seat, *stake) for seat, stake in enumerate(sketch["stakes"])]
    session, plays = (
        rigged(TABLES[sketch["table"]], parse_cards(sketch["cards"])),
        iter(sketch["plays"]),
    )
    return record_of(session.play_round(stakes, lambda _: next(plays, None)))
