"""Reading one account's ledger. Every query walks the index by account and entry, so its cost
does not grow with the ledger."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from charlie.store.schema import accounts, entries, private_tables, rounds


@dataclass(frozen=True, slots=True)
class StoredRound:
    """An account's share of a round. `id` is its entry's, and `record` is JSON."""

    id: int
    position: int
    net_cents: int
    played_at: int
    table_id: str
    private_settings: str | None
    record: str


@dataclass(frozen=True, slots=True)
class Movement:
    """An entry, with the balance that it left."""

    kind: str
    amount_cents: int
    balance_cents: int


# The rounds of the default game. Another game's record holds cards that this account never saw.
_ROUNDS = (
    select(
        entries.c.id,
        entries.c.position,
        entries.c.amount_cents,
        rounds.c.played_at,
        rounds.c.table_id,
        private_tables.c.settings,
        rounds.c.record,
    )
    .select_from(
        entries.join(rounds).outerjoin(private_tables, private_tables.c.id == rounds.c.table_id)
    )
    .where(rounds.c.game.is_(None))
)


def newest(
    connection: Connection, account_id: str, limit: int, before: int | None = None
) -> list[StoredRound]:
    """The account's latest rounds, or those before the entry `before`, newest first."""
    query = _ROUNDS.where(entries.c.account_id == account_id)
    if before is not None:
        query = query.where(entries.c.id < before)
    rows = connection.execute(query.order_by(entries.c.id.desc()).limit(limit))
    return [StoredRound(*row) for row in rows]


def oldest(connection: Connection, account_id: str, limit: int, after: int) -> list[StoredRound]:
    query = _ROUNDS.where(entries.c.account_id == account_id, entries.c.id > after)
    rows = connection.execute(query.order_by(entries.c.id).limit(limit))
    return [StoredRound(*row) for row in rows]


def by_id(connection: Connection, account_id: str, entry_id: int) -> StoredRound | None:
    query = _ROUNDS.where(entries.c.account_id == account_id, entries.c.id == entry_id)
    row = connection.execute(query).first()
    return StoredRound(*row) if row else None


def movements(connection: Connection, account_id: str, first: int, last: int) -> list[Movement]:
    """Oldest first, from entry `first` until a round after entry `last`."""
    # One statement, so that the balance and the entries are of the same moment.
    query = (
        select(entries.c.id, entries.c.kind, entries.c.amount_cents, accounts.c.balance_cents)
        .join_from(entries, accounts)
        .where(entries.c.account_id == account_id, entries.c.id >= first)
        .order_by(entries.c.id)
    )
    rows = connection.execute(query).all()
    balance = rows[0].balance_cents - sum(row.amount_cents for row in rows)
    moved = []
    for entry_id, kind, amount, _ in rows:
        if entry_id > last and kind == "round":
            break
        balance += amount
        moved.append(Movement(kind, amount, balance))
    return moved
