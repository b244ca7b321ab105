"""The append-only ledger. A balance moves only together with an entry.

Stakes are never written: a round enters whole, when it is settled. So a round that a crash
interrupts is void without any repair.
"""

import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, select

from charlie.store.bulk import BulkStatement, to_json
from charlie.store.leases import Lease, still_held
from charlie.store.schema import accounts, now, rounds

_ADD_ROUNDS = BulkStatement(
    "INSERT INTO rounds (id, table_id, played_at, record, game, house_cents) "
    "SELECT * FROM {rows} AS new",
    id="text",
    table_id="text",
    played_at="bigint",
    record="text",
    game="text",
    house_cents="bigint",
)
_ADD_ENTRIES = BulkStatement(
    "INSERT INTO entries (account_id, amount_cents, kind, round_id, position, created_at) "
    "SELECT * FROM {rows} AS new",
    account_id="text",
    amount_cents="bigint",
    kind="text",
    round_id="text",
    place="integer",
    created_at="bigint",
)
_MOVE_BALANCES = BulkStatement(
    "UPDATE accounts SET balance_cents = balance_cents + moves.cents "
    "FROM {rows} AS moves WHERE accounts.id = moves.account",
    account="text",
    cents="bigint",
)

# The columns of `_ADD_ENTRIES`.
_Entry = tuple[str, int, str, str | None, int | None, int]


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
        (
            each.round_id,
            each.lease.table_id,
            at,
            to_json(each.record),
            each.record.get("game"),
            each.house_cents,
        )
        for each in settlements
    ]
    _ADD_ROUNDS.run(connection, played)
    _post(
        connection,
        [
            (share.account_id, share.net_cents, "round", each.round_id, share.position, at)
            for each in settlements
            for share in each.shares
        ],
    )


def grant(
    connection: Connection, account_id: str, kind: Literal["stake", "restake"], cents: int
) -> None:
    """Give play money, recorded apart from winnings."""
    _post(connection, [(account_id, cents, kind, None, None, now())])


def restake(connection: Connection, account_id: str, below_cents: int, up_to_cents: int) -> int:
    """Top a balance under `below_cents` up, and return what was added."""
    query = select(accounts.c.balance_cents).where(accounts.c.id == account_id).with_for_update()
    balance: int = connection.execute(query).scalar_one()
    if balance >= min(below_cents, up_to_cents):
        return 0
    grant(connection, account_id, "restake", up_to_cents - balance)
    return up_to_cents - balance


def _post(connection: Connection, new_entries: list[_Entry]) -> None:
    _ADD_ENTRIES.run(connection, new_entries)
    moves: dict[str, int] = {}
    for entry in new_entries:
        moves[entry[0]] = moves.get(entry[0], 0) + entry[1]
    _MOVE_BALANCES.run(connection, list(moves.items()))
