"""Blackjack's four kinds of plugin, and how a table calls them."""
