"""Guests, registered players, their tokens and their rate limits."""
