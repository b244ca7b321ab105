"""Headless tables. Internal: use `charlie.simulate`."""
