"""The routes that only blackjack has: charts, the catalog, history and drills."""
