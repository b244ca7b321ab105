"""The append-only ledger. A balance moves only together with an entry.

Stakes are never written: a round enters whole, when it is settled. So a round that a crash
interrupts is void without any repair.
"""

import json
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, insert, select, update

from charlie.store.leases import Lease, still_held
from charlie.store.schema import accounts, entries, now, rounds

_to_json = json.JSONEncoder(separators=(",", ":")).encode

_ADD_ROUND = insert(rounds)
_ADD_ENTRY = insert(entries)
_MOVE_BALANCE = (
    update(accounts)
    .where(accounts.c.id == bindparam("account"))
    .values(balance_cents=accounts.c.balance_cents + bindparam("amount"))
)


def _new_round_id() -> str:
    # Time comes first, so that new rows land at the end of the index.
    return f"{time.time_ns():016x}{secrets.token_hex(4)}"


@dataclass(frozen=True, slots=True)
class Share:
    """An account's result in a round. `position` is its index among the record's bets."""

    account_id: str
    position: int
    net_cents: int


@dataclass(frozen=True, slots=True)
class Settlement:
    """A whole round: its record, and what it did to each account.

    `may_be_saved` marks a second attempt, after a commit whose fate is unknown.
    """

    lease: Lease
    record: Mapping[str, Any]
    shares: Sequence[Share]
    round_id: str = field(default_factory=_new_round_id)
    may_be_saved: bool = False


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
            "id": s.round_id,
            "table_id": s.lease.table_id,
            "played_at": at,
            "record": _to_json(s.record),
        }
        for s in settlements
    ]
    connection.execute(_ADD_ROUND, played)
    results = [
        {
            "account_id": share.account_id,
            "kind": "round",
            "amount_cents": share.net_cents,
            "round_id": settlement.round_id,
            "position": share.position,
            "created_at": at,
        }
        for settlement in settlements
        for share in settlement.shares
    ]
    _post(connection, results)


def grant(
    connection: Connection, account_id: str, kind: Literal["stake", "restake"], cents: int
) -> None:
    """Give play money, recorded apart from winnings."""
    entry = {"account_id": account_id, "kind": kind, "amount_cents": cents, "created_at": now()}
    _post(connection, [entry])


def restake(connection: Connection, account_id: str, below_cents: int, up_to_cents: int) -> int:
    """Top a balance under `below_cents` up, and return what was added."""
    query = select(accounts.c.balance_cents).where(accounts.c.id == account_id).with_for_update()
    balance: int = connection.execute(query).scalar_one()
    if balance >= min(below_cents, up_to_cents):
        return 0
    grant(connection, account_id, "restake", up_to_cents - balance)
    return up_to_cents - balance


def _post(connection: Connection, rows: list[dict[str, Any]]) -> None:
    connection.execute(_ADD_ENTRY, rows)
    moves = [{"account": row["account_id"], "amount": row["amount_cents"]} for row in rows]
    connection.execute(_MOVE_BALANCE, moves)
