"""`charlie serve`"""

import logging
import os
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

_MACOS_OPEN_FILES = 10_240


class LogFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def serve(
    config: Annotated[
        Path | None, typer.Option(help="The configuration. Default: ./charlie.toml, if it exists.")
    ] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    database: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A URL or a file. Default: SQLite in your data folder."),
    ] = None,
    advertise: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where other nodes reach this one. Default: its address."),
    ] = None,
    log_format: Annotated[LogFormat, typer.Option(help="Lines of text, or JSON.")] = LogFormat.TEXT,
    reload: Annotated[
        bool, typer.Option("--reload", help="Pick up edits to plugins' files between rounds.")
    ] = False,
) -> None:
    """Open the house, for people in browsers and programs on websockets."""
    from charlie.api import server
    from charlie.house import logs
    from charlie.house.config import load_config

    logs.configure("json" if log_format is LogFormat.JSON else "text")
    _allow_many_sockets()
    server.serve(load_config(config), host, port, database, _announce, advertise, reload=reload)
    # Everything is saved. Python's own exit would wait for a compile, or for a hung database.
    logging.shutdown()
    os._exit(0)


def _allow_many_sockets() -> None:
    """A shell's usual 1,024 open files would run out long before `connections` does."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls its hard limit infinite, and refuses to go that far.
    for wanted in (hard, max(soft, _MACOS_OPEN_FILES)):
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return


def _announce(url: str) -> None:
    print(f"Charlie is open at {url} (Ctrl-C closes it)", flush=True)
