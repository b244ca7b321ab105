"""The House and its Dealers: live tables. Internal."""
