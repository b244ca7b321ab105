"""Only an address that stored Gymnasium specs name. See `charlie.blackjack.learning`."""
