"""`charlie play`"""

from pathlib import Path
from typing import Annotated

import typer

from charlie.game.errors import CharlieError


def play(
    url: Annotated[
        str | None, typer.Option(help="A running house. Default: one of your own.")
    ] = None,
    table: Annotated[str | None, typer.Option(help="A table's id. Default: the first.")] = None,
    name: Annotated[str | None, typer.Option(help="Each name has its own bankroll.")] = None,
    token: Annotated[
        str | None, typer.Option(envvar="CHARLIE_TOKEN", help="With --url, play as this account.")
    ] = None,
    config: Annotated[
        Path | None, typer.Option(help="Your own house's tables. Default: as for serve.")
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Your own house's ledger. Default: in your data folder."),
    ] = None,
) -> None:
    """Play in the terminal, with or without a server."""
    import asyncio

    if url is not None:
        if config or database:
            raise CharlieError("--config and --database are for a house of your own, not --url")
        asyncio.run(_visit(url, url.rstrip("/"), table, name, token))
        return

    from charlie.cli.play_house import data_folder, only_terminal_of, own_house

    location = database or str(data_folder() / "terminal.db")
    name = name or "You"
    with (
        own_house(config, table, location) as (own_url, table_id, ledger),
        only_terminal_of(ledger, name),
    ):
        asyncio.run(_visit(own_url, ledger, table_id, name, None))


async def _visit(
    url: str, house: str, table: str | None, name: str | None, token: str | None
) -> None:
    from charlie.cli.play_house import remember_token, remembered_token
    from charlie_client import BadToken, Client
    from charlie_client.terminal import play_in_terminal

    async with Client(url, token or remembered_token(house, name)) as client:
        try:
            if client.token:
                await client.me()
        except BadToken:
            if token:
                raise
            client.token = None
        if not client.token:
            await client.guest(name)
            remember_token(house, name, client.token)
        await play_in_terminal(client, table or (await client.tables())[0].id)
