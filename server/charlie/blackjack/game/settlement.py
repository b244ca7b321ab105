"""Who won, and how much."""

from charlie.blackjack.game.actions import Outcome
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.stakes import HandInPlay
from charlie.core.money import winnings_cents


def outcome_of(hand: HandInPlay, dealer_total: int, dealer_blackjack: bool) -> Outcome:
    closed = hand.outcome
    if closed is not None:
        return Outcome.PUSH if closed is Outcome.BLACKJACK and dealer_blackjack else closed
    if dealer_blackjack or hand.total < dealer_total <= 21:
        return Outcome.LOSE
    return Outcome.PUSH if hand.total == dealer_total else Outcome.WIN


def net_cents_of(outcome: Outcome, stake_cents: int, rules: Rules) -> int:
    if outcome is Outcome.WIN:
        return stake_cents
    if outcome is Outcome.LOSE or outcome is Outcome.BUST:
        return -stake_cents
    if outcome is Outcome.PUSH:
        return 0
    if outcome is Outcome.SURRENDER:
        return -stake_cents // 2
    odds = rules.charlie_pays if outcome is Outcome.CHARLIE else rules.blackjack_pays
    return winnings_cents(stake_cents, odds)
