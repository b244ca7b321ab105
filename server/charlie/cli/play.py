"""`charlie play`"""

import errno
import os
import signal
import sys
from collections.abc import Coroutine
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from charlie.core.errors import CharlieError

# Not every system has all of these.
_LEAVING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_KILLED_BY_SIGNAL = 128


def play(
    url: Annotated[
        str | None, typer.Option(help="A running house. Default: one of your own.")
    ] = None,
    table: Annotated[str | None, typer.Option(help="A table's id. Default: the first.")] = None,
    game: Annotated[str | None, typer.Option(help="Default: the table's, or blackjack.")] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", "--opponent", metavar="SPEC", help="Seat this bot. Repeatable."),
    ] = None,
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
    if url is not None and (config or database):
        raise CharlieError("--config and --database are for a house of your own, not --url")
    if url is not None and bots:
        raise CharlieError("--bot is for a house of your own; with --url, choose a --table")

    from charlie.cli.play_house import own_house
    from charlie.cli.saved_guests import data_folder, only_terminal_of

    with ExitStack() as handlers:
        if url is not None:
            _run_until_signal(_visit(url, url.rstrip("/"), table, game, name, token), handlers)
            return
        location = database or str(data_folder() / "terminal.db")
        name = name or "You"
        with (
            own_house(config, table, game, bots or (), location) as (own_url, table_id, ledger),
            only_terminal_of(ledger, name),
        ):
            _run_until_signal(_visit(own_url, ledger, table_id, game, name, None), handlers)


def _run_until_signal(visit: Coroutine[Any, Any, None], handlers: ExitStack) -> None:
    """Leave the table at the first signal, or when the terminal is gone.

    Later signals do nothing until `handlers` closes, so that they cannot cut the last round short.
    """
    import asyncio

    received: list[int] = []
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(visit)

        def leave(number: int, _frame: object) -> None:
            received.append(number)
            if len(received) == 1 and not task.done():
                loop.call_soon_threadsafe(task.cancel)

        for each in signal.Signals:
            # A signal that is ignored, as under `nohup`, stays so.
            if each.name in _LEAVING_SIGNALS and signal.getsignal(each) != signal.SIG_IGN:
                handlers.callback(signal.signal, each, signal.signal(each, leave))
        try:
            loop.run_until_complete(task)
        except asyncio.CancelledError:
            raise typer.Exit(_KILLED_BY_SIGNAL + received[0]) from None
        except OSError as error:
            if error.errno != errno.EIO:
                raise
            # Python would otherwise try the closed terminal again as it exits, and report that.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(1) from None


async def _visit(
    url: str, house: str, table: str | None, game: str | None, name: str | None, token: str | None
) -> None:
    from charlie.cli.choosing_tables import choose_table
    from charlie.cli.saved_guests import remember_token, remembered_token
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
        table_id, _ = await choose_table(client, table, game)
        await play_in_terminal(client, table_id)
