"""Players that learn with a regressor."""
