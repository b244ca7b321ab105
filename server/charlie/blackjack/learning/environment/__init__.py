"""The game as a Gymnasium environment. Internal: import from `charlie.gym`."""
