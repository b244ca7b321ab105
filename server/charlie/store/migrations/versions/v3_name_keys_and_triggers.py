"""A key for finding names that look alike, and more triggers to keep the ledger append-only."""

import sqlalchemy as sa
from alembic import op

from charlie.store.accounts import name_key

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _add_name_keys()
    _forbid_truncate_and_replace()


def _add_name_keys() -> None:
    # A plain nullable column needs no rebuild of the table on SQLite.
    op.add_column("accounts", sa.Column("name_key", sa.Text))
    connection = op.get_bind()
    accounts = connection.execute(sa.text("SELECT id, name FROM accounts"))
    if keys := [{"id": account.id, "key": name_key(account.name)} for account in accounts]:
        connection.execute(sa.text("UPDATE accounts SET name_key = :key WHERE id = :id"), keys)
    op.create_index("ix_accounts_name_key", "accounts", ["name_key", "login"])


def _forbid_truncate_and_replace() -> None:
    """PostgreSQL's TRUNCATE and SQLite's REPLACE remove rows without firing a delete trigger."""
    for table in ("rounds", "entries"):
        if op.get_bind().dialect.name == "sqlite":
            op.execute(
                f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} "
                f"WHEN EXISTS (SELECT 1 FROM {table} WHERE id = NEW.id) "
                "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
            )
        else:
            op.execute(
                f"CREATE TRIGGER {table}_no_truncate BEFORE TRUNCATE ON {table} "
                "EXECUTE FUNCTION refuse_change()"
            )
