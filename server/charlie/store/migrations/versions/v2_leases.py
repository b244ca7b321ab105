"""Nodes, their leases on tables, and who sits where."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "nodes",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "leases",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("node_id", sa.String(32), index=True),
        sa.Column("epoch", sa.BigInteger, nullable=False),
        sa.Column("listing", sa.Text),
    )
    op.create_table(
        "seats",
        sa.Column("account_id", sa.String(32), sa.ForeignKey("accounts.id"), primary_key=True),
        sa.Column("table_id", sa.Text, nullable=False),
        sa.Column("epoch", sa.BigInteger, nullable=False),
    )
