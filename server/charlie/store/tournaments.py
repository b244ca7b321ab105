"""Tournaments and their entrants."""

import re
import secrets
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from typing import Literal

from sqlalchemy import Connection, delete, insert, or_, select, update

from charlie.store.schema import entrant_rounds, entrants, leases, now, tournaments

State = Literal["waiting", "running", "paused", "finished"]


@dataclass(frozen=True, slots=True)
class Tournament:
    """A row of `tournaments`. `terms` is JSON."""

    id: str
    organiser_id: str
    terms: str
    seed: str
    state: State
    changed_at: int


@dataclass(frozen=True, slots=True)
class Entrant:
    """A row of `entrants`. `number` counts from 1 in the order of joining."""

    table_id: str
    tournament_id: str
    number: int
    account_id: str
    name: str
    bot: bool
    removed: bool
    rounds: int
    chips_cents: int
    active_at: int
    graded: bool = False
    cost_cents: int | None = None
    expected_cents: int | None = None


def new_entrant_table_id() -> str:
    return f"e-{secrets.token_hex(10)}"


def is_entrant_table(table_id: str) -> bool:
    return re.fullmatch(r"e-[0-9a-f]{20}", table_id) is not None


def add(connection: Connection, organiser_id: str, terms: str, seed: str) -> Tournament:
    """The id is the invitation: too long to guess, and short enough to copy from a projector."""
    added = Tournament(f"t-{secrets.token_hex(5)}", organiser_id, terms, seed, "waiting", now())
    connection.execute(insert(tournaments), asdict(added))
    return added


def by_id(connection: Connection, tournament_id: str, *, lock: bool = False) -> Tournament | None:
    """With `lock`, nobody else can change it or enter it until the transaction ends."""
    if not re.fullmatch(r"t-[0-9a-f]{10}", tournament_id):
        return None
    query = select(tournaments).where(tournaments.c.id == tournament_id)
    row = connection.execute(query.with_for_update(key_share=True) if lock else query).first()
    return Tournament(*row) if row else None


def of_account(
    connection: Connection, account_id: str, most: int | None = None
) -> list[Tournament]:
    """Those that an account organises or has entered, the last changed first."""
    entered = select(entrants.c.tournament_id).where(
        entrants.c.account_id == account_id, ~entrants.c.removed
    )
    query = select(tournaments).where(
        or_(tournaments.c.organiser_id == account_id, tournaments.c.id.in_(entered))
    )
    rows = connection.execute(query.order_by(tournaments.c.changed_at.desc()).limit(most))
    return [Tournament(*row) for row in rows]


def set_state(connection: Connection, tournament_id: str, state: State) -> None:
    change = update(tournaments).where(tournaments.c.id == tournament_id)
    connection.execute(change.values(state=state, changed_at=now()))


def entrants_of(connection: Connection, tournament_id: str) -> list[Entrant]:
    """All who have joined, even those who were removed."""
    query = select(entrants).where(entrants.c.tournament_id == tournament_id)
    return [Entrant(*row) for row in connection.execute(query.order_by(entrants.c.number))]


def entrant_at(connection: Connection, table_id: str) -> Entrant | None:
    row = connection.execute(select(entrants).where(entrants.c.table_id == table_id)).first()
    return Entrant(*row) if row else None


def states_at(connection: Connection, table_ids: Collection[str]) -> dict[str, str]:
    """For each entrant's table, the state of its tournament, or "removed"."""
    query = select(entrants.c.table_id, entrants.c.removed, tournaments.c.state).join(tournaments)
    rows = connection.execute(query.where(entrants.c.table_id.in_(table_ids)))
    return {table_id: "removed" if removed else state for table_id, removed, state in rows}


def add_entrant(connection: Connection, entrant: Entrant) -> None:
    connection.execute(insert(entrants), asdict(entrant))


def change_entrant(connection: Connection, table_id: str, values: Mapping[str, object]) -> None:
    connection.execute(update(entrants).where(entrants.c.table_id == table_id).values(dict(values)))


def delete_one_unchanged(connection: Connection, since: int) -> bool:
    """Delete a tournament in which nothing has happened since then. Gives whether there was one."""
    active = select(entrants.c.tournament_id).where(entrants.c.active_at >= since)
    old = select(tournaments.c.id).where(
        tournaments.c.changed_at < since, tournaments.c.id.not_in(active)
    )
    if (tournament_id := connection.scalar(old.limit(1).with_for_update())) is None:
        return False
    tables = select(entrants.c.table_id).where(entrants.c.tournament_id == tournament_id)
    for table in (leases, entrant_rounds):
        connection.execute(delete(table).where(table.c.table_id.in_(tables)))
    connection.execute(delete(entrants).where(entrants.c.tournament_id == tournament_id))
    connection.execute(delete(tournaments).where(tournaments.c.id == tournament_id))
    return True
