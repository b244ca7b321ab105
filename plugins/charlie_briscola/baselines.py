"""The two simple bots that all others are measured against."""

from charlie_briscola.cards import Card, cheapest_first
from charlie_briscola.turn import Bot, Turn


class RandomBot(Bot):
    """Plays any card."""

    def play(self, turn: Turn) -> Card:
        return turn.random.choice(turn.hand)


class GreedyBot(Bot):
    """Takes every trick that it can with its cheapest card, and otherwise plays its cheapest."""

    def play(self, turn: Turn) -> Card:
        cards = cheapest_first(turn.hand, turn.trump.suit)
        winners = [card for card in cards if turn.led and card.beats(turn.led, turn.trump.suit)]
        return (winners or cards)[0]
