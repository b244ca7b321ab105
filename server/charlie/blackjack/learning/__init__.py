"""Strategies that are learned from chips won. Internal: import from `charlie`."""
