"""The house game. It reaches the house through `charlie_games`, as any game does."""
