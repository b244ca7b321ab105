"""`charlie serve`"""

import logging
from pathlib import Path
from typing import Annotated

import typer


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
) -> None:
    """Open the house, for people in browsers and programs on websockets."""
    from charlie.api import server
    from charlie.house.config import load_config

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    server.serve(load_config(config), host, port, database, _announce)


def _announce(url: str) -> None:
    print(f"Charlie is open at {url} (Ctrl-C closes it)", flush=True)
