"""The routes that only blackjack has: charts, the catalog, history, drills and the coach."""
