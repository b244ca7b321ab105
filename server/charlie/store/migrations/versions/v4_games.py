"""Each round's game, and what the house won on it."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    # Plain nullable columns need no rebuild on SQLite, which would drop the table's triggers.
    op.add_column("rounds", sa.Column("game", sa.Text))
    op.add_column("rounds", sa.Column("house_cents", sa.BigInteger))
