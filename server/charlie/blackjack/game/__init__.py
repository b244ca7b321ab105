"""The rules of play, free of I/O, clocks and global randomness. Internal: import from `charlie`."""
