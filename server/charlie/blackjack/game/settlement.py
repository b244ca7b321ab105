"""Who won, and how much."""

from charlie.blackjack.game.actions import Outcome
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.stakes import HandInPlay
from charlie.core.money import winnings_cents

# Reading a member from its enum is slow enough to show in a headless table's profile.
_BLACKJACK, _CHARLIE, _WIN, _PUSH, _LOSE, _BUST, _SURRENDER = Outcome


def outcome_of(hand: HandInPlay, dealer_total: int, dealer_blackjack: bool) -> Outcome:
    closed = hand.outcome
    if closed is not None:
        return _PUSH if closed is _BLACKJACK and dealer_blackjack else closed
    if dealer_blackjack or hand.total < dealer_total <= 21:
        return _LOSE
    return _PUSH if hand.total == dealer_total else _WIN


def net_cents_of(outcome: Outcome, stake_cents: int, rules: Rules) -> int:
    if outcome is _WIN:
        return stake_cents
    if outcome is _LOSE or outcome is _BUST:
        return -stake_cents
    if outcome is _PUSH:
        return 0
    if outcome is _SURRENDER:
        return -stake_cents // 2
    odds = rules.charlie_pays if outcome is _CHARLIE else rules.blackjack_pays
    return winnings_cents(stake_cents, odds)
