"""Outside plugins in supervised processes. This contains faults; it is no sandbox."""
