"""The dealer's rules: whether there is a hole card, and when to draw."""

from charlie.blackjack.game.rules import Rules


def dealer_peeks(rules: Rules) -> bool:
    """Whether the dealer takes a hole card, and ends the round at once if it makes a blackjack."""
    return rules.hole_card == "peek"


def dealer_draws(total: int, soft: bool, rules: Rules) -> bool:
    """Whether the dealer takes another card, while some hand waits to be compared."""
    return total < 17 or (total == 17 and soft and rules.hit_soft_17)
