"""The append-only ledger. A balance moves only together with an entry.

Stakes are never written: a round enters whole, when it is settled. So a round that a crash
interrupts is void without any repair.
"""

import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic_core import to_json
from sqlalchemy import Connection, bindparam, func, insert, select, update

from charlie.store.leases import Lease, still_held
from charlie.store.schema import accounts, entries, now, rounds

_LAST_ENTRY = select(func.coalesce(func.max(entries.c.id), 0))
# The bound on the id only spares a scan: no entry of these rounds can be older. Unless they are
# found first, SQLite groups them by reading the whole ledger in the order of its accounts.
_NEW_ENTRIES = (
    select(entries.c.account_id, entries.c.amount_cents)
    .where(entries.c.id > bindparam("after"), entries.c.round_id.in_(bindparam("round_ids")))
    .cte()
    .prefix_with("MATERIALIZED")
)
_NEW_RESULTS = (
    select(_NEW_ENTRIES.c.account_id, func.sum(_NEW_ENTRIES.c.amount_cents).label("cents"))
    .group_by(_NEW_ENTRIES.c.account_id)
    .subquery()
)
_MOVE_BALANCES = (
    update(accounts)
    .where(accounts.c.id == _NEW_RESULTS.c.account_id)
    .values(balance_cents=accounts.c.balance_cents + _NEW_RESULTS.c.cents)
)


def _new_round_id() -> str:
    # Time comes first, so that new rows land at the end of the index.
    return f"{time.time_ns():016x}{random.getrandbits(32):08x}"


class Share(NamedTuple):
    """An account's result in a round. `position` is its index among the record's bets."""

    account_id: str
    position: int
    net_cents: int


@dataclass(slots=True)
class Settlement:
    """A whole round: its record, and what it did to each account.

    `may_be_saved` marks a second attempt, after a commit whose fate is unknown.
    """

    lease: Lease
    record: Mapping[str, Any]
    shares: Sequence[Share]
    round_id: str = field(default_factory=_new_round_id)
    may_be_saved: bool = False

    @property
    def house_cents(self) -> int:
        """What the house won: all that the people lost, to the bank or to the table's bots."""
        return -sum(share.net_cents for share in self.shares)


def settle_all(connection: Connection, settlements: list[Settlement]) -> list[bool]:
    """Whether each is now in the ledger. One whose lease has been lost is not written."""
    held = still_held(connection, [settlement.lease for settlement in settlements])
    saved: set[str] = set()
    if retried := [each.round_id for each in settlements if each.may_be_saved]:
        saved = set(connection.scalars(select(rounds.c.id).where(rounds.c.id.in_(retried))))
    if new := [each for each in settlements if each.lease in held and each.round_id not in saved]:
        _write_rounds(connection, new)
    return [each.lease in held or each.round_id in saved for each in settlements]


def _write_rounds(connection: Connection, settlements: list[Settlement]) -> None:
    at = now()
    played = [
        {
            "id": each.round_id,
            "table_id": each.lease.table_id,
            "played_at": at,
            "record": to_json(each.record).decode(),
            "game": each.record.get("game"),
            "house_cents": each.house_cents,
        }
        for each in settlements
    ]
    connection.execute(insert(rounds), played)
    shares = [
        {
            "account_id": share.account_id,
            "amount_cents": share.net_cents,
            "kind": "round",
            "round_id": each.round_id,
            "position": share.position,
            "created_at": at,
        }
        for each in settlements
        for share in each.shares
    ]
    if shares:
        after = connection.scalar(_LAST_ENTRY)
        connection.execute(insert(entries), shares)
        round_ids = [each.round_id for each in settlements]
        connection.execute(_MOVE_BALANCES, {"after": after, "round_ids": round_ids})


def grant(
    connection: Connection, account_id: str, kind: Literal["stake", "restake"], cents: int
) -> None:
    """Give play money, recorded apart from winnings."""
    entry = {"account_id": account_id, "amount_cents": cents, "kind": kind, "created_at": now()}
    connection.execute(insert(entries), entry)
    moved = update(accounts).where(accounts.c.id == account_id)
    connection.execute(moved.values(balance_cents=accounts.c.balance_cents + cents))


def restake(connection: Connection, account_id: str, below_cents: int, up_to_cents: int) -> int:
    """Top a balance under `below_cents` up, and return what was added."""
    query = select(accounts.c.balance_cents).where(accounts.c.id == account_id).with_for_update()
    balance: int = connection.execute(query).scalar_one()
    if balance >= min(below_cents, up_to_cents):
        return 0
    grant(connection, account_id, "restake", up_to_cents - balance)
    return up_to_cents - balance
