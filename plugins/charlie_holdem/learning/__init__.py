"""Players that learn hold'em with any regressor. `docs/holdem-learning.md` is the manual."""
