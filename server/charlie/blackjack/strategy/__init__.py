"""Charts: what to do with each hand against each upcard."""
