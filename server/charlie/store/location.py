"""Reading `--database`: a path or a URL, checked and put in one form."""

import math
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from platformdirs import user_data_path
from pydantic import TypeAdapter
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from charlie.store.errors import StoreUnavailable

_NEEDS_POSTGRES_EXTRA = (
    'PostgreSQL needs the extra `postgres`. From the checkout: pip install ".[postgres]"'
)
_NEEDS_A_FILE = "the ledger needs a file, as in sqlite:///charlie.db"
_ESCAPING = "in a password, write @ as %40 and & as %26, or put the password in PGPASSWORD"
_NOT_A_URL = (
    "the database must be a path, or a URL like sqlite:///x.db or postgresql://USER@HOST:PORT/NAME"
)
# A URL that lacks a slash, or PostgreSQL's `host=... password=...`, is not meant as a file's name.
_MEANT_AS_URL = re.compile(r"^(sqlite|postgres|postgresql)(\+\w+)?:|(^|\s)(host|dbname|password)=")
_SECRET_OPTION = re.compile(r"password|secret|_key")
# Charlie manages its own threads and transactions, so a URL has no say in these.
_DRIVER_OPTIONS = ("cached_statements", "check_same_thread", "detect_types", "isolation_level")


def database_url(location: str | None) -> URL:
    """The URL for a URL, a file's path, or `None`: the file in the user's data folder."""
    if location is None:
        location = str(user_data_path("charlie", appauthor=False) / "charlie.db")
    if "://" not in location:
        if _MEANT_AS_URL.search(location) and not Path(location).exists():
            raise StoreUnavailable(_NOT_A_URL)
        return URL.create("sqlite", database=str(_path(location)))
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise StoreUnavailable(f"{_NOT_A_URL}; {_ESCAPING}") from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return _postgresql_url(url, location)
    if url.drivername in ("sqlite", "sqlite+pysqlite"):
        return _sqlite_url(url)
    raise StoreUnavailable(
        f"{url.drivername} is not supported; use sqlite:///PATH or postgresql://..."
    )


def file_of(url: URL) -> Path | None:
    """A SQLite database's file, with symbolic links followed. `None` for PostgreSQL."""
    if url.get_backend_name() != "sqlite":
        return None
    name = url.database or ""
    try:
        return Path(_path_in_uri(name) if "uri" in url.query else name).resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise StoreUnavailable(f"cannot open the database {name}: {error}") from None


def shown(url: URL) -> str:
    """The database as a message names it, without any secret."""
    if file := file_of(url):
        return str(file)
    return str(url.difference_update_query(list(filter(_SECRET_OPTION.search, url.query))))


def _path(name: str) -> Path:
    if name in ("", ":memory:"):
        raise StoreUnavailable(_NEEDS_A_FILE)
    try:
        return Path(name).expanduser()
    except RuntimeError:
        raise StoreUnavailable(f"cannot find the home folder that {name} names") from None


def _path_in_uri(name: str) -> str:
    return url2pathname(urlsplit(name).path) if name.startswith("file:") else name


def _sqlite_url(url: URL) -> URL:
    if url.username or url.password or url.host or url.port:
        raise StoreUnavailable("a SQLite URL has three slashes and no host: sqlite:///PATH")
    options = {k: v[-1] for k, v in url.normalized_query.items() if k not in _DRIVER_OPTIONS}
    if options.get("mode") == "memory" or options.get("vfs") == "memdb":
        raise StoreUnavailable(_NEEDS_A_FILE)
    _check_timeout(options.get("timeout", "0"))
    is_uri = _is_on("uri", options.pop("uri", "false"))
    name = _path_in_uri(url.database or "") if is_uri else url.database or ""
    # A ledger that is already in a folder named ~ stays in use.
    path = Path(name) if name.startswith("~") and Path(name).is_file() else _path(name)
    if is_uri:
        name, options["uri"] = path.absolute().as_uri(), "true"
    return URL.create("sqlite", database=name if is_uri else str(path), query=options)


def _check_timeout(text: str) -> None:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise StoreUnavailable(f"the database's timeout must be a number of seconds, not {text!r}")


def _is_on(option: str, text: str) -> bool:
    try:
        return TypeAdapter(bool).validate_python(text)
    except ValueError:
        raise StoreUnavailable(
            f"the database's option {option} must be true or false, not {text!r}"
        ) from None


def _postgresql_url(url: URL, location: str) -> URL:
    # Escaping the escapes gives each part as it was typed.
    typed = make_url(location.replace("%", "%25"))
    if _is_split_at_wrong_place(typed):
        raise StoreUnavailable(f"the database's URL has an @ that is ambiguous; {_ESCAPING}")
    query = location.split(f":{typed.password}@", 1)[-1].partition("?")[2]
    given = {option.partition("=")[0] for option in query.split("&") if option}
    if unknown := given - _postgresql_options():
        # What looks like an option may be the rest of a password, so it is not quoted then.
        if "@" in query or any(map(_SECRET_OPTION.search, given)):
            raise StoreUnavailable(f"the database's URL has an unknown option; {_ESCAPING}")
        raise StoreUnavailable(f"PostgreSQL has no connection option {min(unknown)!r}")
    # In its usual place, a password is hidden wherever the URL is printed.
    password = url.normalized_query.get("password", [url.password])[-1]
    url = url.difference_update_query(["password"])
    return url.set(drivername="postgresql+psycopg", password=password)


def _is_split_at_wrong_place(typed: URL) -> bool:
    """Whether a bare @ may have put part of a password where errors would print it."""
    database = typed.database or ""
    return bool(
        "@" in (typed.host or "")
        or ("@" in database and (typed.password is not None or ":" in database))
        # An @ among the options makes all that precedes it look like a user and a password.
        or "?" in (typed.username or "")
        or re.match(r"\d*(/[^?]*)?\?\w+=", typed.password or "")
    )


def _postgresql_options() -> set[str]:
    try:
        from psycopg.pq import Conninfo
    except ImportError:
        raise StoreUnavailable(_NEEDS_POSTGRES_EXTRA) from None
    return {option.keyword.decode() for option in Conninfo.get_defaults()}
