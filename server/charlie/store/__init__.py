"""Accounts, the ledger and round history, in SQL. Internal."""
