"""Accounts and their sessions. Tokens are stored only as hashes."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, delete, exists, insert, select, update
from sqlalchemy.exc import IntegrityError

from charlie.store import ledger, progress
from charlie.store.errors import NameTaken
from charlie.store.schema import accounts, now, sessions


@dataclass(frozen=True, slots=True)
class Account:
    """A guest, or with a password a registered player."""

    id: str
    name: str
    balance_cents: int
    password_hash: str | None

    @property
    def registered(self) -> bool:
        return self.password_hash is not None


@dataclass(frozen=True, slots=True)
class StoredSession:
    """`renewed_at` is kept in the column `created_at`: renewing issues the same token anew."""

    account: Account
    renewed_at: int


_others = accounts.alias("others")


def _someone_registered(key: ColumnElement[str] | str) -> ColumnElement[bool]:
    return exists().where(_others.c.name_key == key, _others.c.login.is_not(None))


# A guest may have had a name before somebody registered it, and must not pass for that player.
_SHOWN_NAME = case(
    (
        accounts.c.login.is_(None) & _someone_registered(accounts.c.name_key),
        accounts.c.name + " (guest)",
    ),
    else_=accounts.c.name,
)
_COLUMNS = accounts.c.id, _SHOWN_NAME, accounts.c.balance_cents, accounts.c.password_hash
# Unicode files these as letters, marks or symbols, though they draw nothing.
_OTHER_BLANKS = re.compile(r"^HANGUL .*FILLER|VARIATION SELECTOR|GRAPHEME JOINER|PATTERN BLANK")
# Both databases limit the number of parameters in a statement.
_DIGESTS_AT_A_TIME = 500


def create_guest(connection: Connection, name: str, stake_cents: int) -> Account:
    account_id = secrets.token_hex(8)
    row = {"id": account_id, "name": name, "balance_cents": 0, "created_at": now()}
    connection.execute(insert(accounts).values(name_key=name_key(name)), row)
    ledger.grant(connection, account_id, "stake", stake_cents)
    return Account(account_id, name, stake_cents, None)


def register(connection: Connection, guest_id: str, name: str, password_hash: str) -> Account:
    """Give a guest a login; the bankroll and history stay."""
    taken = NameTaken(f"the name {name!r} is taken")
    if is_registered(connection, name):
        raise taken
    change = update(accounts).where(accounts.c.id == guest_id, accounts.c.login.is_(None))
    try:
        names = {"name": name, "login": login_of(name), "name_key": name_key(name)}
        changed = connection.execute(change.values(**names, password_hash=password_hash))
    except IntegrityError:
        raise taken from None
    if not changed.rowcount:
        raise NameTaken("this account is already registered")
    return by_id(connection, guest_id)


def by_id(connection: Connection, account_id: str) -> Account:
    account = _find(connection, accounts.c.id == account_id)
    assert account is not None, "accounts are never deleted"
    return account


def by_name(connection: Connection, name: str) -> Account | None:
    return _find(connection, accounts.c.login == login_of(name))


def is_registered(connection: Connection, name: str) -> bool:
    """Whether a registered player has this name, or one that looks like it."""
    return bool(connection.scalar(select(_someone_registered(name_key(name)))))


def sessions_by_digest(connection: Connection, digests: Sequence[str]) -> dict[str, StoredSession]:
    query = select(sessions.c.token_hash, sessions.c.created_at, *_COLUMNS)
    query = query.join_from(sessions, accounts).where(sessions.c.token_hash.in_(digests))
    return {row[0]: StoredSession(Account(*row[2:]), row[1]) for row in connection.execute(query)}


def closed_sessions(connection: Connection, digests: Sequence[str]) -> set[str]:
    """The digests among `digests` whose sessions are no longer stored."""
    closed = set(digests)
    for start in range(0, len(digests), _DIGESTS_AT_A_TIME):
        asked = sessions.c.token_hash.in_(digests[start : start + _DIGESTS_AT_A_TIME])
        closed.difference_update(
            connection.scalars(select(sessions.c.token_hash).where(asked)).all()
        )
    return closed


def lapsed_sessions(
    connection: Connection, registered_ms: int, guest_ms: int, most: int
) -> list[str]:
    """The digests of some that have gone unused for their whole life."""
    renewed, at = sessions.c.created_at, now()
    lapsed = case(
        (accounts.c.password_hash.is_(None), renewed < at - guest_ms),
        else_=renewed < at - registered_ms,
    )
    query = select(sessions.c.token_hash).join_from(sessions, accounts).where(lapsed)
    return list(connection.scalars(query.limit(most)))


def delete_sessions(connection: Connection, digests: Sequence[str]) -> None:
    _end_sessions(connection, sessions.c.token_hash.in_(digests))


def renew_sessions(connection: Connection, digests: Sequence[str]) -> None:
    change = update(sessions).where(sessions.c.token_hash.in_(digests))
    connection.execute(change.values(created_at=now()))


def open_session(connection: Connection, account_id: str, guest_token: str | None = None) -> str:
    """A new token. One that follows a guest's token carries that one's digest, after a dot."""
    token = secrets.token_urlsafe(32)
    if guest_token:
        token += f".{digest_of(guest_token)}"
    row = {"token_hash": digest_of(token), "account_id": account_id, "created_at": now()}
    connection.execute(insert(sessions), row)
    return token


def digests_ended_with(token: str) -> list[str]:
    """The sessions that logging out ends: the token's own, and any guest's that it followed.

    The guest's digest cannot be forged, because it is part of what the token's own digest covers.
    """
    return [digest_of(token), *token.split(".")[1:]]


def close_sessions(connection: Connection, account_id: str) -> None:
    _end_sessions(connection, sessions.c.account_id == account_id)


def _end_sessions(connection: Connection, condition: ColumnElement[bool]) -> None:
    ended = delete(sessions).where(condition).returning(sessions.c.account_id)
    progress.forget_lost_guests(connection, set(connection.scalars(ended)))


def _find(connection: Connection, condition: ColumnElement[Any]) -> Account | None:
    row = connection.execute(select(*_COLUMNS).where(condition)).first()
    return Account(*row) if row else None


def login_of(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def name_key(name: str) -> str:
    """What look-alike names share: the login without its spaces and invisible characters.

    >>> name_key("Ann\\N{NO-BREAK SPACE} LEE\\N{ZERO WIDTH SPACE}")
    'annlee'
    """
    return "".join(c for c in login_of(name) if not _is_blank(c))


def _is_blank(character: str) -> bool:
    invisible = unicodedata.category(character) in {"Zs", "Cf"}
    return invisible or _OTHER_BLANKS.search(unicodedata.name(character, "")) is not None


def digest_of(token: str) -> str:
    # A token is 256 random bits, so a fast hash is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
