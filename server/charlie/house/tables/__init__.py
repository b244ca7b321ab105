"""Live tables: a Dealer for each, and the set of those that are open."""
