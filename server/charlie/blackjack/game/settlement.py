"""How each hand ends, and what a box and its insurance are paid."""

from charlie.blackjack.game.actions import BUST, LOSE, PUSH, WIN, Outcome
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.stakes import HandInPlay, Stake
from charlie.core.money import CENTS, winnings_cents


def closing_outcome(hand: HandInPlay, rules: Rules) -> Outcome | None:
    """The outcome with which a hand's own cards close it, if they do."""
    if hand.total > 21:
        return BUST
    if 0 < rules.charlie_cards <= len(hand.cards):
        return Outcome.CHARLIE
    if hand.total == 21 and len(hand.cards) == 2 and not hand.from_split:
        return Outcome.BLACKJACK
    return None


def outcome_of(
    hand: HandInPlay, dealer_total: int, dealer_blackjack: bool, rules: Rules
) -> Outcome:
    """A finished hand's outcome against the dealer's final hand."""
    closed = hand.outcome
    if closed is not None:
        return PUSH if closed is Outcome.BLACKJACK and dealer_blackjack else closed
    if dealer_blackjack or hand.total < dealer_total <= 21:
        return LOSE
    if hand.total == dealer_total or (dealer_total == 22 and rules.dealer_22 == "push"):
        return PUSH
    return WIN


def settle_box(box: Stake, dealer_total: int, dealer_blackjack: bool, rules: Rules) -> int:
    """Set the `outcome` and `net_cents` of each of a box's hands, and give their sum in cents."""
    total = 0
    bet_cents = left_to_take = box.chips * CENTS
    for hand in box.hands:
        outcome = outcome_of(hand, dealer_total, dealer_blackjack, rules)
        if outcome is LOSE or outcome is BUST:
            net = -hand.stake_cents
            if dealer_blackjack and rules.dealer_blackjack_takes == "original":
                net, left_to_take = -left_to_take, 0
        elif outcome is WIN:
            net = hand.stake_cents
        elif outcome is PUSH:
            net = 0
        elif outcome is Outcome.SURRENDER:
            too_late = dealer_blackjack and rules.surrender == "late"
            net = -bet_cents if too_late else -bet_cents // 2
        else:
            odds = rules.charlie_pays if outcome is Outcome.CHARLIE else rules.blackjack_pays
            net = winnings_cents(hand.stake_cents, odds)
        hand.outcome, hand.net_cents = outcome, net
        total += net
    return total


def insurance_net_cents(stake_cents: int, dealer_blackjack: bool) -> int:
    """What an insurance stake wins or loses."""
    return 2 * stake_cents if dealer_blackjack else -stake_cents
