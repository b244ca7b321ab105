"""The tables as the newest migration leaves them. Times are milliseconds since 1970, UTC."""

import time

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

DAY_MS = 86_400_000

metadata = MetaData()

accounts = Table(
    "accounts",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    # The folded name of a registered account. Guests have none, so they may share names.
    Column("login", Text, unique=True),
    Column("password_hash", Text),
    Column("balance_cents", BigInteger, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # The name without its case, spacing or invisible characters, for finding look-alikes.
    Column("name_key", Text),
    Index("ix_accounts_name_key", "name_key", "login"),
    CheckConstraint("balance_cents >= 0", name="no_debt"),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", String(64), primary_key=True),
    Column("account_id", ForeignKey("accounts.id"), nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False),
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("table_id", Text, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    Column("record", Text, nullable=False),
    # The record's game, which is null for the default one.
    Column("game", Text),
    # What the house won, as the bank or through its bots. Rounds before schema 4 have none.
    Column("house_cents", BigInteger),
)

entries = Table(
    "entries",
    metadata,
    # SQLite numbers rows by itself only when the key is a plain INTEGER.
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("account_id", ForeignKey("accounts.id"), nullable=False),
    Column("kind", String(16), nullable=False),
    Column("amount_cents", BigInteger, nullable=False),
    Column("round_id", ForeignKey("rounds.id")),
    # Which of the round record's bets was this account's.
    Column("position", Integer),
    Column("created_at", BigInteger, nullable=False),
    Index("ix_entries_account", "account_id", "id"),
)

private_tables = Table(
    "private_tables",
    metadata,
    Column("id", String(40), primary_key=True),
    Column("owner_id", ForeignKey("accounts.id"), nullable=False, index=True),
    Column("settings", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

nodes = Table(
    "nodes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("address", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("node_id", String(32), index=True),
    Column("epoch", BigInteger, nullable=False),
    # A public table as the lobby lists it, for the other nodes.
    Column("listing", Text),
)

seats = Table(
    "seats",
    metadata,
    Column("account_id", ForeignKey("accounts.id"), primary_key=True),
    Column("table_id", Text, nullable=False),
    Column("epoch", BigInteger, nullable=False),
)

progress = Table(
    "progress",
    metadata,
    Column("account_id", ForeignKey("accounts.id"), primary_key=True),
    Column("topic", String(16), primary_key=True),
    Column("document", Text, nullable=False),
)

coach_marks = Table(
    "coach_marks",
    metadata,
    Column("account_id", ForeignKey("accounts.id"), primary_key=True),
    # The client chooses it, so that a mark that is sent twice is kept once.
    Column("id", String(64), primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("correct", Boolean, nullable=False),
    Column("cost_cents", BigInteger, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("ix_coach_marks_account", "account_id", "created_at"),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("organiser_id", ForeignKey("accounts.id"), nullable=False, index=True),
    Column("terms", Text, nullable=False),
    # Every card follows from it, so it is never sent to anyone.
    Column("seed", Text, nullable=False),
    Column("state", String(16), nullable=False),
    Column("changed_at", BigInteger, nullable=False),
)

entrants = Table(
    "entrants",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("tournament_id", ForeignKey("tournaments.id"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("account_id", ForeignKey("accounts.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("chips_cents", BigInteger, nullable=False),
    Column("active_at", BigInteger, nullable=False),
    Column("graded", Boolean, nullable=False),
    Column("cost_cents", BigInteger),
    Column("expected_cents", BigInteger),
)

entrant_rounds = Table(
    "entrant_rounds",
    metadata,
    Column("table_id", ForeignKey("entrants.table_id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    # How many times the table had shuffled.
    Column("shoe", Integer, nullable=False),
    Column("net_cents", BigInteger, nullable=False),
    Column("chips_cents", BigInteger, nullable=False),
    Column("bets", Text, nullable=False),
    Column("record", Text, nullable=False),
)


def now() -> int:
    return time.time_ns() // 1_000_000
