"""Q-learning with a small network. Only `fitting` needs JAX."""
