"""What `charlie play` keeps for itself: a house on a private port, and its guests' tokens."""

import asyncio
import hashlib
import json
import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

from platformdirs import user_data_path

from charlie.game.errors import CharlieError

_NO_HURRY_SECONDS = 86_400
_BRISK_PACE = 0.1


def data_folder() -> Path:
    return user_data_path("charlie", appauthor=False)


def remembered_token(house: str, name: str | None) -> str | None:
    try:
        return str(json.loads(_token_file(house, name).read_bytes())["token"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def remember_token(house: str, name: str | None, token: str | None) -> None:
    path = _token_file(house, name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_text(json.dumps({"version": 1, "token": token}), encoding="utf-8")
    except OSError as error:
        raise CharlieError(f"cannot save the guest in {path}: {error.strerror}") from None


@contextmanager
def only_terminal_of(house: str, name: str) -> Iterator[None]:
    """Two houses that seated one guest would keep voiding each other's rounds."""
    path = _token_file(house, name).with_suffix(".lock")
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # SQLite's lock works on every system, and ends with the process however that ends.
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=0.5)))
            lock.execute("BEGIN IMMEDIATE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                raise CharlieError(f"cannot save the guest in {path.parent}: {error}") from None
            raise CharlieError(
                f"{name!r} is already playing in another terminal; quit there, or use --name"
            ) from None
        yield


def _token_file(house: str, name: str | None) -> Path:
    digest = hashlib.sha256(json.dumps([house, name]).encode()).hexdigest()
    return data_folder() / "guests" / f"{digest[:24]}.json"


@contextmanager
def own_house(
    config_file: Path | None, table_id: str | None, location: str
) -> Iterator[tuple[str, str, str]]:
    """Open one table. Gives the URL, the table's id and the ledger's place."""
    from charlie.api.app import create_app
    from charlie.api.server import listen, url_of, uvicorn_server
    from charlie.house.config import load_config
    from charlie.house.house import House
    from charlie.plugin.registry import Registry
    from charlie.store.database import Database

    config = load_config(config_file)
    table = config.table(table_id) if table_id else config.tables[0]
    table = replace(
        table,
        # The ledger may be shared, and a table's lease goes by its id.
        id=f"{table.id}.{secrets.token_hex(4)}",
        turn_seconds=_NO_HURRY_SECONDS,
        pace=min(table.pace, _BRISK_PACE),
    )
    with listen("127.0.0.1", 0) as listener, closing(Database(location)) as database:
        house = House(replace(config, tables=(table,)), Registry.discover(), database)
        server = uvicorn_server(create_app(house, loopback_only=True))
        opened: Future[None] = Future()

        async def run() -> None:
            try:
                await house.open()
            except Exception as error:
                opened.set_exception(error)
            else:
                opened.set_result(None)
                await server.serve([listener])
            finally:
                await house.close()

        # Off the main thread, uvicorn leaves Ctrl-C to the player.
        thread = threading.Thread(target=lambda: asyncio.run(run()), name="house", daemon=True)
        thread.start()
        try:
            opened.result()
            url = database.url
            place = str(url) if database.shared else os.path.realpath(url.database or "")
            yield url_of(listener), table.id, place
        finally:
            server.should_exit = True
            thread.join(10)
