"""Exact expected values over the graph of a round's states. Internal: import from `charlie`."""
