"""The tokens of the guests that the command line has made, kept in the user's data folder."""

import hashlib
import json
from contextlib import AbstractContextManager
from pathlib import Path

from platformdirs import user_data_path

from charlie.core.errors import CharlieError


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


def only_terminal_of(house: str, name: str) -> AbstractContextManager[None]:
    """Two houses that seated one guest would keep voiding each other's rounds."""
    from charlie.store.locks import exclusively

    return exclusively(
        _token_file(house, name).with_suffix(".lock"),
        f"{name!r} is already playing in another terminal; quit there, or use --name",
    )


def _token_file(house: str, name: str | None) -> Path:
    digest = hashlib.sha256(json.dumps([house, name]).encode()).hexdigest()
    return data_folder() / "guests" / f"{digest[:24]}.json"
