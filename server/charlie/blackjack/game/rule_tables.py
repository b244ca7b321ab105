"""The rules as tables, for the kernel, the solver and the learners.

Nothing here states a rule. Every entry is found by putting example hands to the functions that the
round itself calls. A rank is a card's value less one: 0 for an ace, 9 for any ten.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from charlie.blackjack.game.actions import Action, Outcome
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.dealer import dealer_draws, dealer_peeks
from charlie.blackjack.game.offers import insurance_cost_cents, offered_actions, offers_insurance
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.settlement import closing_outcome, insurance_net_cents, settle_box
from charlie.blackjack.game.stakes import HandInPlay, Stake
from charlie.core.errors import BadRules
from charlie.core.money import CENTS

# The rules that these tables are known to express. The kernel and the solver refuse any other that
# is not at its default. docs/add-a-rule.md says what a rule must be like to be listed.
TABULATED_RULES = {
    "decks",
    "penetration",
    "hit_soft_17",
    "blackjack_pays",
    "hole_card",
    "double_on",
    "double_after_split",
    "max_hands",
    "resplit_aces",
    "hit_split_aces",
    "surrender",
    "insurance",
    "charlie_cards",
    "charlie_pays",
    "dealer_22",
    "dealer_blackjack_takes",
}

RANK_LETTERS = "A23456789T"
RANK_CARDS = tuple(Card(letter) for letter in RANK_LETTERS)

# A hand's ending is one of the four closed ones, or `WAITING` plus 0 to 5 for a total of 16 or
# less, 17, ... 21. `DOUBLED` is added to that of a doubled hand.
BUSTED, CHARLIE, BLACKJACK, SURRENDERED = range(4)
WAITING, DOUBLED, ENDINGS = 8, 16, 32
_CLOSED = (Outcome.BUST, Outcome.CHARLIE, Outcome.BLACKJACK, Outcome.SURRENDER)
_WAITING_ENDINGS = range(WAITING, WAITING + 6)
_SPLIT_HAND_ENDINGS = (
    *(BUSTED, CHARLIE, *_WAITING_ENDINGS),
    *(DOUBLED + ending for ending in (BUSTED, *_WAITING_ENDINGS)),
)

# The dealer's endings are 17 to 21, a blackjack, 23 or more, and 22.
_DEALER_TOTALS = (17, 18, 19, 20, 21, 21, 23, 22)
DEALER_BLACKJACK, DEALER_BUST, DEALER_22, DEALER_ENDINGS = 5, 6, 7, 8

# The rounding of odd cents vanishes from a bet of this size.
_HUGE_BET_CENTS = 10**24


class UnsupportedRules(BadRules):
    """Rules that the round can play, but the kernel and the solver cannot."""

    def __init__(self, changes: dict[str, object]) -> None:
        named = ", ".join(f"{key} = {value}" for key, value in changes.items())
        super().__init__(f"the kernel and the solver cannot play by {named}")


@dataclass(frozen=True, slots=True)
class RuleTables:
    """When the dealer draws, and what each ending pays, in initial bets.

    `outcomes`, `pays` and `extra_pays` are by a hand's ending and the dealer's. `pays` is for a box
    of one hand. Where `extra_pays` differs, the difference is a loss that a box bears only once: on
    the first such hand, which gets `pays`, while the later ones get `extra_pays`.
    """

    peeks: bool
    dealer_draws_on: frozenset[tuple[int, bool]]  # Totals, and whether they are soft.
    outcomes: Sequence[Sequence[Outcome | None]]
    pays: Sequence[Sequence[float]]
    extra_pays: Sequence[Sequence[float]]
    insurable: Sequence[bool]  # By upcard.
    insurance_pays: Sequence[float]  # By the dealer's ending.


@lru_cache(maxsize=256)
def rule_tables(rules: Rules) -> RuleTables:
    """The tables for these rules. Raises `UnsupportedRules` if tables cannot express them."""
    changes = rules.changes()
    if unlisted := {key: changes[key] for key in changes if key not in TABULATED_RULES}:
        raise UnsupportedRules(unlisted)
    bet, dealers = _HUGE_BET_CENTS, range(DEALER_ENDINGS)
    outcomes: list[list[Outcome | None]] = [[None] * DEALER_ENDINGS for _ in range(ENDINGS)]
    pays, extra_pays = ([[0.0] * DEALER_ENDINGS for _ in range(ENDINGS)] for _ in range(2))
    for ending in (BLACKJACK, SURRENDERED, *_SPLIT_HAND_ENDINGS):
        box = [ending] * (2 if ending in _SPLIT_HAND_ENDINGS else 1)
        for dealer in dealers:
            settled = settle_endings(rules, box, dealer, bet)
            outcomes[ending][dealer] = settled[0][0]
            pays[ending][dealer] = settled[0][1] / bet
            extra_pays[ending][dealer] = settled[-1][1] / bet
    totals = [(total, soft) for total in range(2, 22) for soft in (False, True)]
    insurance = insurance_cost_cents(bet)
    return RuleTables(
        peeks=dealer_peeks(rules),
        dealer_draws_on=frozenset(hand for hand in totals if dealer_draws(*hand, rules)),
        outcomes=outcomes,
        pays=pays,
        extra_pays=extra_pays,
        insurable=[offers_insurance(upcard, rules) for upcard in RANK_CARDS],
        insurance_pays=[
            insurance_net_cents(insurance, dealer == DEALER_BLACKJACK) / bet for dealer in dealers
        ],
    )


def settle_endings(
    rules: Rules, endings: Sequence[int], dealer: int, bet_cents: int
) -> list[tuple[Outcome, int]]:
    """The outcome and the net cents of each hand of a box whose hands have these endings."""
    box = Stake(0, bet_cents // CENTS)
    for ending in endings:
        doubled, kind = divmod(ending, DOUBLED)
        hand = HandInPlay(0, bet_cents * (1 + doubled), from_split=len(endings) > 1)
        hand.outcome = _CLOSED[kind] if kind < WAITING else None
        hand.total = 16 + kind - WAITING
        box.hands.append(hand)
    settle_box(box, _DEALER_TOTALS[dealer], dealer == DEALER_BLACKJACK, rules)
    return [(hand.outcome, hand.net_cents) for hand in box.hands if hand.outcome]


def offers(rules: Rules, ranks: tuple[int, ...], upcard: int, hands: int = 1) -> tuple[Action, ...]:
    """What the round offers these cards, as one of a box's `hands` hands, with money to spare."""
    box = _example_box(ranks, hands)
    hand = box.hands[0]
    if len(ranks) < 2 or closing_outcome(hand, rules):
        return ()
    return offered_actions(hand, box, rules, RANK_CARDS[upcard])


def ending_of(rules: Rules, ranks: tuple[int, ...], hands: int = 1) -> int:
    """The ending of a hand that takes no more cards than these."""
    hand = _example_box(ranks, hands).hands[0]
    closed = closing_outcome(hand, rules)
    return _CLOSED.index(closed) if closed else WAITING + max(hand.total - 16, 0)


def dealer_ending(draws_on: frozenset[tuple[int, bool]], ranks: Sequence[int]) -> int | None:
    """The ending of a dealer who holds these cards, or `None` if the dealer draws."""
    hard = sum(ranks) + len(ranks)
    soft = 0 in ranks and hard <= 11
    total = hard + 10 * soft
    if (total, soft) in draws_on:
        return None
    if total == 21 and len(ranks) == 2:
        return DEALER_BLACKJACK
    return _DEALER_TOTALS.index(min(total, 23))


@lru_cache(maxsize=8192)
def _example_box(ranks: tuple[int, ...], hands: int) -> Stake:
    hand = HandInPlay(0, 0, from_split=hands > 1)
    for rank in ranks:
        hand.add(RANK_CARDS[rank])
    box = Stake(0, 0)
    box.hands = [hand] * hands
    return box
