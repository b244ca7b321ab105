"""An account's training: a JSON document for each topic, and the marks that the coach gave."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import Connection, Insert, Table, delete, exists, select, update
from sqlalchemy.dialects import postgresql, sqlite

from charlie.store.schema import accounts, coach_marks, now, progress, sessions

# The topics. Each ends in the version of its documents' format.
DRILLS, COACH, COACH_PERIODS = "drills-1", "coach-1", "coach-periods-1"
MOST_MARKS = 5000
_BLANK = "{}"


class StoredMark(NamedTuple):
    """A marked answer or bet."""

    kind: str
    correct: bool
    cost_cents: int
    created_at: int


def document(connection: Connection, account_id: str, topic: str) -> str:
    """The stored JSON, or an empty object."""
    query = select(progress.c.document).filter_by(account_id=account_id, topic=topic)
    return connection.scalar(query) or _BLANK


def revise(
    connection: Connection, account_id: str, topic: str, change: Callable[[str], str]
) -> str:
    """Store what `change` makes of a document. Changes from other nodes wait their turn."""
    key = {"account_id": account_id, "topic": topic}
    connection.execute(_insert_if_new(connection, progress), key | {"document": _BLANK})
    locked = select(progress.c.document).filter_by(**key).with_for_update()
    revised = change(connection.execute(locked).scalar_one())
    connection.execute(update(progress).filter_by(**key).values(document=revised))
    return revised


def add_mark(
    connection: Connection, account_id: str, mark_id: str, kind: str, correct: bool, cost_cents: int
) -> None:
    """Keep a mark, unless one with its id is kept already, and drop those past the limit."""
    row = StoredMark(kind, correct, cost_cents, now())._asdict()
    row |= {"account_id": account_id, "id": mark_id}
    connection.execute(_insert_if_new(connection, coach_marks), row)
    own = coach_marks.c.account_id == account_id
    newest_first = select(coach_marks.c.id).where(own).order_by(coach_marks.c.created_at.desc())
    surplus = coach_marks.c.id.in_(newest_first.offset(MOST_MARKS))
    connection.execute(delete(coach_marks).where(own, surplus))


def marks_since(connection: Connection, account_id: str, since: int) -> list[StoredMark]:
    query = select(*coach_marks.c[StoredMark._fields]).filter_by(account_id=account_id)
    rows = connection.execute(query.where(coach_marks.c.created_at >= since))
    return [StoredMark(*row) for row in rows]


def forget_lost_guests(connection: Connection, account_ids: Collection[str]) -> None:
    """Delete the training of the guests among these who have no session, and so no way back."""
    lost = select(accounts.c.id).where(
        accounts.c.id.in_(account_ids),
        accounts.c.password_hash.is_(None),
        ~exists().where(sessions.c.account_id == accounts.c.id),
    )
    for table in (progress, coach_marks):
        connection.execute(delete(table).where(table.c.account_id.in_(lost)))


def _insert_if_new(connection: Connection, table: Table) -> Insert:
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    return postgresql.insert(table).on_conflict_do_nothing()
