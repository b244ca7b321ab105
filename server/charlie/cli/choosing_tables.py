"""Which table `charlie bot` and `charlie play` go to, given `--table` and `--game`."""

from typing import TYPE_CHECKING

from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import CharlieError, brief

if TYPE_CHECKING:
    from charlie_client import Client


async def choose_table(client: "Client", table_id: str | None, game: str | None) -> tuple[str, str]:
    """A table's id and its game. Without an id, it is the first of the game's in the lobby."""
    if table_id:
        played = await client.game_at(table_id)
        check_game(table_id, played, game)
        return table_id, played
    game = game or DEFAULT_GAME
    tables = await (client.tables() if game == DEFAULT_GAME else client.game_tables(game))
    if not tables:
        raise CharlieError(f"the house has no public table of {brief(game)}")
    return tables[0].id, game


def check_game(table_id: str, played: str, asked: str | None) -> None:
    """Raise if `--game` names another game than the table's."""
    if asked not in (None, played):
        raise CharlieError(f"the table {brief(table_id)} plays {played}, not {brief(asked)}")
