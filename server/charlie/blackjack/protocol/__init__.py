"""The messages and bodies that only blackjack sends."""
