"""The house that `charlie play` opens for itself, on a private port."""

import asyncio
import secrets
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from charlie.cli.choosing_tables import check_game
from charlie.core.contract import DEFAULT_GAME

if TYPE_CHECKING:
    from charlie.house.tables.dealer import Dealer

_LAST_ROUND_SECONDS = 30
_POLL_SECONDS = 0.02
_NO_HURRY_SECONDS = 86_400
_BRISK_PACE = 0.1


@contextmanager
def own_house(
    config_file: Path | None,
    table_id: str | None,
    game: str | None,
    bots: Sequence[str],
    location: str,
) -> Iterator[tuple[str, str, str]]:
    """Open one table, with any `bots` in place of its own.

    Gives the URL, the table's id and the ledger's place.
    """
    from charlie.api.app import create_app
    from charlie.api.server import listen, url_of, uvicorn_server
    from charlie.house.config import first_table_of, load_config
    from charlie.house.house import House
    from charlie.house.tables.table_plugins import TablePlugins
    from charlie.plugin.registry import Registry
    from charlie.plugin.specs import Spec
    from charlie.store.database import Database
    from charlie.store.location import file_of

    config = load_config(config_file)
    table = config.table(table_id) if table_id else first_table_of(game or DEFAULT_GAME, config)
    check_game(table.id, table.game.name, game)
    # Nobody else can come to this house, so the game's own bot fills any seat that must be filled.
    seated = (*map(Spec.parse, bots),) or table.bots
    empty_seats = table.game.min_players - 1 - len(seated)
    table = replace(
        table,
        bots=(*seated, *map(Spec.parse, table.game.bot_names()[:1] * empty_seats)),
        # The ledger may be shared, and a table's lease goes by its id.
        id=f"{table.id}.{secrets.token_hex(4)}",
        turn_seconds=_NO_HURRY_SECONDS,
        pace=min(table.pace, _BRISK_PACE) if table.game.banked else 0,
    )
    registry = Registry.discover()
    if bots:
        # A house opens without a bot that it cannot make, which would leave the player alone.
        TablePlugins(table, registry, config.limits, strict=True).close()
    with listen("127.0.0.1", 0) as listener, closing(Database(location)) as database:
        house = House(replace(config, tables=(table,)), registry, database)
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
                for dealer in house.tables.dealers():
                    await _finish_round(dealer)
            finally:
                await house.close()

        # Off the main thread, uvicorn leaves Ctrl-C to the player.
        thread = threading.Thread(target=lambda: asyncio.run(run()), name="house", daemon=True)
        thread.start()
        try:
            opened.result()
            yield url_of(listener), table.id, str(file_of(database.url) or database.url)
        finally:
            server.should_exit = True
            thread.join(_LAST_ROUND_SECONDS)


async def _finish_round(dealer: "Dealer") -> None:
    """Stand the player's hands and wait until they are booked. Closing would make them void."""

    def everyone_leaves() -> None:
        for seat in list(dealer.table.people.values()):
            dealer.seating.leave(seat)

    await dealer.inbox.call(everyone_leaves)
    # A Dealer has no event for an empty table.
    while dealer.table.people:  # noqa: ASYNC110
        await asyncio.sleep(_POLL_SECONDS)
