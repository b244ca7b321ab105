"""Reading one account's ledger. Every query walks the index by account and entry, so its cost
does not grow with the ledger.

A `game` of `None` is the default one. Any other's record holds cards that the account never saw.
"""

from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from sqlalchemy import Connection, Select, select

from charlie.store.schema import accounts, entries, private_tables, rounds

# An account has an entry for each of its boxes in a round, and those entries follow one another.
_MOST_BOXES = 3


@dataclass(frozen=True, slots=True)
class StoredRound:
    """An account's share of a round. `record` is JSON.

    It has an entry and a position for each of its boxes, in order.
    """

    entry_ids: tuple[int, ...]
    positions: tuple[int, ...]
    net_cents: int
    played_at: int
    table_id: str
    private_settings: str | None
    record: str

    @property
    def id(self) -> int:
        return self.entry_ids[0]


@dataclass(frozen=True, slots=True)
class Movement:
    """A stake or a whole round, with the balance that it left."""

    kind: str
    amount_cents: int
    balance_cents: int


_ROUNDS = select(
    *entries.c["id", "round_id", "position", "amount_cents"],
    *rounds.c["played_at", "table_id", "record"],
    private_tables.c.settings,
).select_from(
    entries.join(rounds).outerjoin(private_tables, private_tables.c.id == rounds.c.table_id)
)


def _rounds_of(account_id: str, game: str | None) -> Select[Any]:
    # SQLAlchemy writes a comparison with `None` as IS NULL.
    return _ROUNDS.where(entries.c.account_id == account_id, rounds.c.game == game)


def newest(
    connection: Connection,
    account_id: str,
    limit: int,
    before: int | None = None,
    game: str | None = None,
) -> list[StoredRound]:
    """The account's latest rounds, or those before the entry `before`, newest first."""
    query = _rounds_of(account_id, game)
    if before is not None:
        query = query.where(entries.c.id < before)
    return _rounds(connection, query.order_by(entries.c.id.desc()), limit)


def oldest(
    connection: Connection, account_id: str, limit: int, after: int, game: str | None = None
) -> list[StoredRound]:
    query = _rounds_of(account_id, game).where(entries.c.id > after)
    return _rounds(connection, query.order_by(entries.c.id), limit)


def by_id(
    connection: Connection, account_id: str, entry_id: int, game: str | None = None
) -> StoredRound | None:
    """The round that holds this entry of the account's."""
    query = _rounds_of(account_id, game)
    entry = connection.execute(query.where(entries.c.id == entry_id)).first()
    if entry is None:
        return None
    # No index leads from a round to its entries, but they are among the account's nearest ones.
    own = select(entries.c.id).where(entries.c.account_id == account_id)
    earlier = own.where(entries.c.id < entry_id).order_by(entries.c.id.desc())
    later = own.where(entries.c.id > entry_id).order_by(entries.c.id)
    near = [n for side in (earlier, later) for n in connection.scalars(side.limit(_MOST_BOXES))]
    boxes = query.where(entries.c.id.in_([entry_id, *near]), entries.c.round_id == entry.round_id)
    return _rounds(connection, boxes, 1)[0]


def _rounds(connection: Connection, query: Select[Any], limit: int) -> list[StoredRound]:
    found = []
    with connection.execute(query.limit(limit * _MOST_BOXES)) as rows:
        for _, group in islice(groupby(rows, lambda row: row.round_id), limit):
            boxes = list(group)
            ids = tuple(sorted(box.id for box in boxes))
            positions = tuple(sorted(box.position for box in boxes))
            net_cents, first = sum(box.amount_cents for box in boxes), boxes[0]
            where = first.played_at, first.table_id, first.settings
            found.append(StoredRound(ids, positions, net_cents, *where, first.record))
    return found


def movements(connection: Connection, account_id: str, first: int, last: int) -> list[Movement]:
    """Oldest first, from entry `first` until a round after entry `last`.

    Another game's rounds move the balance, but are not listed.
    """
    # One statement, so that the balance and the entries are of the same moment.
    query = (
        select(
            *entries.c["id", "kind", "amount_cents", "round_id"],
            accounts.c.balance_cents,
            rounds.c.game,
        )
        .select_from(entries.join(accounts).outerjoin(rounds))
        .where(entries.c.account_id == account_id, entries.c.id >= first)
        .order_by(entries.c.id)
    )
    rows = connection.execute(query).all()
    balance = rows[0].balance_cents - sum(row.amount_cents for row in rows)
    moved = []
    for _, group in groupby(rows, lambda row: row.round_id or row.id):
        boxes = list(group)
        kind, amount = boxes[0].kind, sum(box.amount_cents for box in boxes)
        if boxes[0].id > last and kind == "round" and boxes[0].game is None:
            break
        balance += amount
        if boxes[0].game is None:
            moved.append(Movement(kind, amount, balance))
    return moved
