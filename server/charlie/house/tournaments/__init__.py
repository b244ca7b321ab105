"""Tournaments, in which each entrant plays the same cards at a table of their own."""
