"""The rounds of tournaments. They move an entrant's chips, and never an account's balance."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, Text, bindparam, cast, func, insert, select, update

from charlie.store.leases import Lease, still_held
from charlie.store.schema import entrant_rounds as rounds
from charlie.store.schema import entrants, now, tournaments

Saving = Literal["saved", "moved", "over"]

# The lock keeps a tournament from ending between this look and the commit.
_OPEN = (
    select(entrants.c.table_id, entrants.c.rounds)
    .join(tournaments)
    .where(entrants.c.table_id.in_(bindparam("ids")), ~entrants.c.removed)
    .where(tournaments.c.state != "finished")
    .with_for_update(read=True, of=tournaments)
    .subquery()
)
# These come as one text, because SQLite's driver waits for the GIL again after each row.
_ROUNDS_OF_THE_OPEN = select(
    func.aggregate_strings(_OPEN.c.table_id + ":" + cast(_OPEN.c.rounds, Text), " ")
)
_ADVANCE = (
    update(entrants)
    .where(entrants.c.table_id.in_(bindparam("ids")), rounds.c.table_id == entrants.c.table_id)
    .where(rounds.c.number == entrants.c.rounds + 1)
    .values(rounds=rounds.c.number, chips_cents=rounds.c.chips_cents, active_at=bindparam("at"))
)


class EntrantRound(NamedTuple):
    """A row of `entrant_rounds`. `chips_cents` is after the round; `bets` and `record` are JSON."""

    table_id: str
    number: int
    shoe: int
    net_cents: int
    chips_cents: int
    bets: str
    record: str


def save_all(connection: Connection, played: list[tuple[Lease, EntrantRound]]) -> list[Saving]:
    """What became of each round. One that an earlier attempt saved is not saved again."""
    held = still_held(connection, [lease for lease, _ in played])
    ids = [lease.table_id for lease in held]
    counts = dict(_pairs(connection.scalar(_ROUNDS_OF_THE_OPEN, {"ids": ids})))
    fates: list[Saving] = [
        "moved" if lease not in held else "saved" if lease.table_id in counts else "over"
        for lease, _ in played
    ]
    new = [
        round_._asdict()
        for (_, round_), fate in zip(played, fates, strict=True)
        if fate == "saved" and round_.number > counts[round_.table_id]
    ]
    if new:
        connection.execute(insert(rounds), new)
        connection.execute(_ADVANCE, {"ids": ids, "at": now()})
    return fates


def of_last_shoe(connection: Connection, table_id: str) -> list[EntrantRound]:
    """An entrant's rounds since the shuffle before the latest of them."""
    own = rounds.c.table_id == table_id
    shoe = select(rounds.c.shoe).where(own).order_by(rounds.c.number.desc()).limit(1)
    query = select(rounds).where(own, rounds.c.shoe == shoe.scalar_subquery().correlate(None))
    return [EntrantRound(*row) for row in connection.execute(query.order_by(rounds.c.number))]


def records(connection: Connection, table_id: str, numbers: range) -> list[str]:
    query = select(rounds.c.record).where(
        rounds.c.table_id == table_id, rounds.c.number.between(numbers.start, numbers.stop - 1)
    )
    return list(connection.scalars(query.order_by(rounds.c.number)))


def chips_after(
    connection: Connection, table_ids: Sequence[str], numbers: Sequence[int]
) -> dict[str, dict[int, int]]:
    """By table, the cents after each of these rounds that has been played."""
    pair = cast(rounds.c.number, Text) + ":" + cast(rounds.c.chips_cents, Text)
    query = select(rounds.c.table_id, func.aggregate_strings(pair, " ")).where(
        rounds.c.table_id.in_(table_ids), rounds.c.number.in_(numbers)
    )
    rows = connection.execute(query.group_by(rounds.c.table_id))
    return {table_id: {int(n): cents for n, cents in _pairs(text)} for table_id, text in rows}


def _pairs(text: str | None) -> list[tuple[str, int]]:
    words = (word.partition(":") for word in (text or "").split())
    return [(key, int(value)) for key, _, value in words]
