"""What plugins implement, and how they are found. Internal: import from `charlie`."""
