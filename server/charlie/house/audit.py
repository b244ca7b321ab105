"""Proving a ledger: balances equal entries, entries equal results, and results replay."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Row, Select, func, inspect, null, or_, select

from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import CharlieError
from charlie.plugin.errors import describe_fault
from charlie.plugin.registry import Registry
from charlie.store.schema import accounts, entries, rounds
from charlie.store.snapshot import ROWS_AT_A_TIME

_Row = Row[*tuple[Any, ...]]
# What reading a record of the wrong shape raises.
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


@dataclass(slots=True)
class Tally:
    """How much was checked. A side bet is `as_stored` when no plugin could judge it again.

    A round is `as_stored` when its game is not installed, so that only its entries are checked.
    """

    accounts: int = 0
    entries: int = 0
    rounds: int = 0
    side_bets_judged: int = 0
    side_bets_as_stored: int = 0
    rounds_as_stored: int = 0


class Audit:
    """One pass over a snapshot, holding a batch of rows at a time."""

    def __init__(self, snapshot: Connection, registry: Registry) -> None:
        self.tally = Tally()
        self._snapshot = snapshot
        self._registry = registry

    def faults(self) -> Iterator[str]:
        """Each fault as it is found. `tally` is complete once they run out."""
        yield from self._balance_faults()
        yield from self._stray_entries()
        paid = entries.c["id", "account_id", "position", "amount_cents"]
        # A check does not migrate, and an older schema books nothing to the house.
        stored = {column["name"] for column in inspect(self._snapshot).get_columns("rounds")}
        booked = rounds.c.house_cents if "house_cents" in stored else null().label("house_cents")
        query = select(rounds.c.id.label("round"), rounds.c.record, booked, *paid)
        query = query.outerjoin_from(rounds, entries)
        for round_id, group in groupby(self._rows(query.order_by(rounds.c.id)), lambda r: r.round):
            self.tally.rounds += 1
            for fault in self._round_faults(list(group)):
                yield f"round {round_id}: {fault}"

    def _rows(self, query: Select[*tuple[Any, ...]]) -> Iterator[_Row]:
        yield from self._snapshot.execute(query.execution_options(yield_per=ROWS_AT_A_TIME))

    def _balance_faults(self) -> Iterator[str]:
        total = func.coalesce(func.sum(entries.c.amount_cents), 0)
        held = accounts.c["id", "balance_cents"]
        query = select(*held, total, func.count(entries.c.id)).outerjoin_from(accounts, entries)
        for account_id, balance, entered, count in self._rows(query.group_by(*held)):
            self.tally.accounts += 1
            self.tally.entries += count
            if balance != entered:
                yield (
                    f"account {account_id}: the balance is {balance} cents, "
                    f"but its entries come to {entered}"
                )

    def _stray_entries(self) -> Iterator[str]:
        is_round = entries.c.kind == "round"
        is_grant = entries.c.kind.in_(("stake", "restake"))
        faults = {
            "its account is missing": accounts.c.id.is_(None),
            "its round is missing": is_round & rounds.c.id.is_(None),
            "it is neither a round's result nor a stake": ~is_round
            & or_(~is_grant, entries.c.round_id.is_not(None), entries.c.amount_cents < 0),
        }
        joined = entries.outerjoin(accounts).outerjoin(rounds)
        for fault, condition in faults.items():
            for row in self._rows(select(entries.c.id).select_from(joined).where(condition)):
                yield f"entry {row.id}: {fault}"

    def _round_faults(self, rows: Sequence[_Row]) -> Iterator[str]:
        try:
            record = json.loads(rows[0].record)
            yield from self._replay_faults(record)
            nets = dict(enumerate(record["expect"]["net_cents"]))
            owners = dict(enumerate(record.get("owners", ())))
        except CharlieError as error:
            yield f"it does not replay: {error}"
            return
        except _MALFORMED as error:
            yield f"its record is malformed: {describe_fault(error)}"
            return
        paid = [row for row in rows if row.id is not None]
        yield from _entry_faults(paid, nets, owners)
        booked, to_people = rows[0].house_cents, sum(entry.amount_cents for entry in paid)
        if booked is not None and booked + to_people:
            yield f"the house is booked {booked} cents, but its entries come to {to_people}"

    def _replay_faults(self, record: Mapping[str, Any]) -> list[str]:
        name = record.get("game", DEFAULT_GAME)
        if name not in self._registry.game_names():
            self.tally.rounds_as_stored += 1
            return []
        audited = self._registry.game(name).audit(name, record, self._registry)
        self.tally.side_bets_judged += audited.judged
        self.tally.side_bets_as_stored += audited.as_stored
        return audited.faults


def _entry_faults(
    paid: Sequence[_Row], nets: Mapping[int, int], owners: Mapping[int, int]
) -> Iterator[str]:
    """`owners` gives the first position of the player at each position, if some had several."""
    # Bots have no entries, but they never play alone.
    if not paid:
        yield "it has no entry"
    for entry in paid:
        if entry.position not in nets:
            yield f"entry {entry.id} is for position {entry.position}, where nobody bet"
        elif entry.amount_cents != nets[entry.position]:
            yield (
                f"entry {entry.id} is {entry.amount_cents} cents, "
                f"but that seat's net is {nets[entry.position]}"
            )
    players = {(owners.get(e.position, e.position), e.account_id) for e in paid}
    for first in {first for first, _ in players} & {*owners.values()}:
        boxes = {position for position, owner in owners.items() if owner == first}
        if len({each.account_id for each in paid if each.position in boxes}) > 1:
            yield f"the boxes of position {first} are paid to more than one account"
        for position in sorted(boxes - {each.position for each in paid}):
            yield f"position {position} is a person's box, but has no entry"
    shares = [f"position {e.position}" for e in paid] + [
        f"account {a}" for _, a in sorted(players, key=str)
    ]
    for share, count in Counter(shares).items():
        if count > 1:
            yield f"{share} has {count} entries"
