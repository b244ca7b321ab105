"""Many bots on the same shoes, ranked."""
