"""Trying plugins out: single questions for their own tests, and `charlie plugins check`."""
