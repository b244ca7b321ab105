"""Which node owns each table, and where each account sits.

A lease lasts while its node keeps renewing. Every change of owner raises the table's epoch, and
every ledger write checks the epoch under a lock, so a node that has lost a table cannot write
for it, whatever it believes. A seat is held under one epoch, and lapses with it.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Table,
    bindparam,
    delete,
    exists,
    func,
    literal,
    literal_column,
    select,
    text,
    tuple_,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from charlie.store.engine import WRITER_NAME
from charlie.store.errors import LeaseLost
from charlie.store.schema import accounts, leases, nodes, seats

LEASE_SECONDS = 6

# SQLite ignores the row lock, and needs none: a write transaction has the database to itself.
_CURRENT_LEASES = (
    select(leases.c.table_id, leases.c.epoch)
    # Given only pairs, SQLite would read every lease.
    .where(leases.c.table_id.in_(bindparam("table_ids")))
    .where(tuple_(leases.c.table_id, leases.c.epoch).in_(bindparam("leases")))
    .with_for_update(read=True)
)
_COUNT_CURRENT_LEASES = select(func.count()).select_from(_CURRENT_LEASES.subquery())
# A node that froze inside a transaction would hold its locks, and so its tables, for ever.
_END_STALLED_WRITERS = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() "
    "AND usename = current_user AND application_name = :name AND wait_event = 'ClientRead' "
    "AND xact_start < clock_timestamp() - interval '5 seconds'"
).bindparams(name=WRITER_NAME)


class Lease(NamedTuple):
    """The right to write for a table."""

    table_id: str
    epoch: int


@dataclass(frozen=True, slots=True)
class Node:
    """A running `charlie serve`, and the URL at which other nodes reach it."""

    id: str
    address: str


@dataclass(frozen=True, slots=True)
class Roll:
    """The live nodes, the tables that they own, and one node's own leases."""

    nodes: frozenset[str]
    owned: frozenset[str]
    leases: frozenset[Lease]


def join(connection: Connection, node: Node) -> None:
    """Replace any earlier node at this address; on SQLite, where leases never expire, any."""
    earlier = delete(nodes)
    if connection.dialect.name != "sqlite":
        earlier = earlier.where((nodes.c.address == node.address) | ~_is_live(connection))
    connection.execute(earlier)
    renew(connection, node)


def renew(connection: Connection, node: Node) -> Roll:
    if connection.dialect.name != "sqlite":
        connection.execute(_END_STALLED_WRITERS)
    expiry = _now(connection) + LEASE_SECONDS * 1000
    _upsert(connection, nodes, {"id": node.id}, {"address": node.address, "expires_at": expiry})
    live = frozenset(connection.scalars(select(nodes.c.id).where(_is_live(connection))))
    held = select(leases.c.table_id, leases.c.epoch, leases.c.node_id).where(
        leases.c.node_id.in_(live)
    )
    rows = connection.execute(held).all()
    mine = frozenset(Lease(table_id, epoch) for table_id, epoch, owner in rows if owner == node.id)
    return Roll(live, frozenset(row[0] for row in rows), mine)


def leave(connection: Connection, node: Node) -> None:
    connection.execute(delete(nodes).where(nodes.c.id == node.id))


def owner_of(connection: Connection, table_id: str) -> Node | None:
    owner = select(nodes.c.id, nodes.c.address).join(leases, leases.c.node_id == nodes.c.id)
    row = connection.execute(
        owner.where(leases.c.table_id == table_id, _is_live(connection))
    ).first()
    return Node(*row) if row else None


def was_ever_leased(connection: Connection, table_id: str) -> bool:
    return bool(connection.scalar(select(exists().where(leases.c.table_id == table_id))))


def acquire(connection: Connection, table_id: str, node: Node) -> Lease | None:
    """A new lease, unless another live node has the table."""
    _upsert(connection, leases, {"table_id": table_id, "epoch": 0}, None)
    free = (leases.c.node_id == node.id) | ~_has_live_owner(connection)
    taking = update(leases).where(leases.c.table_id == table_id, free)
    taken = taking.values(node_id=node.id, epoch=leases.c.epoch + 1).returning(leases.c.epoch)
    epoch = connection.scalar(taken)
    return None if epoch is None else Lease(table_id, epoch)


def release(connection: Connection, lease: Lease) -> None:
    _vacate(connection, _is(lease))


def still_held(connection: Connection, held: Collection[Lease]) -> set[Lease]:
    """The leases among `held` that are current. They stay so until the transaction ends."""
    asked: dict[str, list[Any]] = {
        "leases": list(set(held)),
        "table_ids": [lease.table_id for lease in held],
    }
    if connection.scalar(_COUNT_CURRENT_LEASES, asked) == len(asked["leases"]):
        return set(held)
    return {Lease._make(row) for row in connection.execute(_CURRENT_LEASES, asked)}


def advertise(connection: Connection, listings: Mapping[Lease, str]) -> None:
    for lease, listing in listings.items():
        connection.execute(update(leases).where(_is(lease)).values(listing=listing))


def listings(connection: Connection) -> list[str]:
    """What the owners of public tables last said of them."""
    return list(connection.scalars(select(leases.c.listing).where(leases.c.listing.is_not(None))))


def seat_of(connection: Connection, account_id: str) -> tuple[Lease, str | None] | None:
    """The lease under which an account sits, and the id of its node."""
    current = (leases.c.table_id == seats.c.table_id) & (leases.c.epoch == seats.c.epoch)
    query = select(leases.c.table_id, leases.c.epoch, leases.c.node_id).join(seats, current)
    row = connection.execute(query.where(seats.c.account_id == account_id)).first()
    return (Lease(row[0], row[1]), row[2]) if row else None


def claim_seat(connection: Connection, account_id: str, lease: Lease, node: Node) -> str | None:
    """Seat an account, or name the table of another node at which it sits.

    A node knows its own seats better than the database does, so its own claim is overwritten.
    """
    if not still_held(connection, [lease]):
        raise LeaseLost
    account = select(accounts.c.id).where(accounts.c.id == account_id)
    connection.execute(account.with_for_update(key_share=True))
    seat = seat_of(connection, account_id)
    # If that node has died or frozen, ending its lease keeps it from settling this bankroll later.
    if (
        seat
        and seat[1] != node.id
        and not _vacate(connection, _is(seat[0]) & ~_has_live_owner(connection))
    ):
        return seat[0].table_id
    place = {"table_id": lease.table_id, "epoch": lease.epoch}
    _upsert(connection, seats, {"account_id": account_id}, place)
    return None


def release_seat(connection: Connection, account_id: str, lease: Lease) -> None:
    held = (seats.c.table_id == lease.table_id) & (seats.c.epoch == lease.epoch)
    connection.execute(delete(seats).where(seats.c.account_id == account_id, held))


def _vacate(connection: Connection, which: ColumnElement[bool]) -> bool:
    vacated = (
        update(leases).where(which).values(node_id=None, listing=None, epoch=leases.c.epoch + 1)
    )
    return connection.execute(vacated).rowcount > 0


def _is(lease: Lease) -> ColumnElement[bool]:
    return (leases.c.table_id == lease.table_id) & (leases.c.epoch == lease.epoch)


def _has_live_owner(connection: Connection) -> ColumnElement[bool]:
    return exists().where(nodes.c.id == leases.c.node_id, _is_live(connection))


def _is_live(connection: Connection) -> ColumnElement[bool]:
    return nodes.c.expires_at > _now(connection)


def _now(connection: Connection) -> ColumnElement[int]:
    """The database's clock, so that the nodes' own need not agree. SQLite's stands still."""
    if connection.dialect.name == "sqlite":
        return literal(0)
    return literal_column(
        "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint)", BigInteger
    )


def _upsert(
    connection: Connection, table: Table, row: dict[str, Any], changes: dict[str, Any] | None
) -> None:
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    adding = insert(table).values(row | (changes or {}))
    connection.execute(
        adding.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
        if changes
        else adding.on_conflict_do_nothing()
    )
