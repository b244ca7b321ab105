"""Tournaments, their entrants, and the entrants' rounds, which are no part of the ledger."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("organiser_id", sa.String(32), sa.ForeignKey("accounts.id"), nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("changed_at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_tournaments_organiser_id", "tournaments", ["organiser_id"])
    op.create_table(
        "entrants",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("tournament_id", sa.String(32), sa.ForeignKey("tournaments.id"), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("account_id", sa.String(32), sa.ForeignKey("accounts.id"), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("chips_cents", sa.BigInteger, nullable=False),
        sa.Column("active_at", sa.BigInteger, nullable=False),
        sa.Column("graded", sa.Boolean, nullable=False),
        sa.Column("cost_cents", sa.BigInteger),
        sa.Column("expected_cents", sa.BigInteger),
    )
    op.create_index("ix_entrants_tournament_id", "entrants", ["tournament_id"])
    op.create_index("ix_entrants_account_id", "entrants", ["account_id"])
    op.create_table(
        "entrant_rounds",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("entrants.table_id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("shoe", sa.Integer, nullable=False),
        sa.Column("net_cents", sa.BigInteger, nullable=False),
        sa.Column("chips_cents", sa.BigInteger, nullable=False),
        sa.Column("bets", sa.Text, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
