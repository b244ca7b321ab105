"""Blackjack as the house runs it: its settings, its table and its shoe's commitments."""
