"""Routes for the lobby, private tables, and the guest games with their browser modules."""

import asyncio
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic_core import to_json

from charlie.api.dependencies import Caller, TheHouse
from charlie.api.pages import ClientFiles
from charlie.blackjack.game.rules import as_rules
from charlie.blackjack.protocol.bodies import NewTable, OwnTables
from charlie.blackjack.protocol.messages import TableInfo
from charlie.blackjack.solver.cache import known_game
from charlie.core.contract import DEFAULT_GAME
from charlie.house.accounts.rates import SolverBudget
from charlie.house.game_menus import game_menus
from charlie.plugin.errors import PluginError
from charlie.protocol.bodies import GameMenus
from charlie.protocol.messages import GameTableInfo

router = APIRouter()

# The values of `surrender` and `hole_card` that the first release accepted together.
_FIRST_RELEASE_SURRENDERS = {
    ("none", "peek"),
    ("none", "none"),
    ("late", "peek"),
    ("early", "none"),
}


@dataclass(slots=True)
class AnyLobby:
    """`GET /tables`: the public tables of the games asked for."""

    tables: list[TableInfo | GameTableInfo]


@router.get("/tables", response_model=AnyLobby)
async def list_tables(
    house: TheHouse, game: Annotated[str | None, Query(max_length=80)] = None
) -> Response:
    listings = await house.tables.lobby()
    if game is None:
        # A client that names no game may be from the first release, which must read every table.
        listings = [each for each in listings if _first_release_can_read(each)]
    elif game != "all":
        listings = [each for each in listings if each["game"] == game]
    return _as_json({"tables": listings})


@router.get("/me/tables", response_model=OwnTables)
async def list_own_tables(house: TheHouse, caller: Caller) -> Response:
    return _as_json({"tables": await house.tables.private.owned_by(caller.id)})


@router.post("/tables", response_model=TableInfo | GameTableInfo)
async def open_private_table(
    house: TheHouse, caller: Caller, body: NewTable | None = None
) -> Response:
    body = body or NewTable()
    if "name" in body.model_fields_set:
        house.sign_in.check_name(body.name)
    request = body.request()
    if body.game != DEFAULT_GAME and "advisor" not in body.model_fields_set:
        request.advisor = house.registry.game(body.game).default_advisor
    # Rules that must be solved are charged for, unless the table is refused at once.
    house.tables.private.check(request)
    if body.game == DEFAULT_GAME and not await asyncio.to_thread(known_game, body.resolved_rules()):
        house.sign_in.solver.spend(caller.id, SolverBudget.NEW_RULES)
    return _as_json((await house.tables.open_private(caller.id, request)).table.listing())


@router.get("/tables/{table_id}", response_model=TableInfo | GameTableInfo)
async def describe_table(house: TheHouse, table_id: str) -> Response:
    return _as_json((await house.tables.dealer(table_id)).table.listing())


@router.get("/games")
def list_games(house: TheHouse) -> GameMenus:
    menus = game_menus(house.registry, house.config.private_tables)
    return GameMenus(menus, house.config.limits.name_length)


@router.get("/games/{name}/{path:path}", include_in_schema=False)
async def serve_game_file(house: TheHouse, request: Request, name: str, path: str) -> Response:
    try:
        folder = house.registry.game(name).browser_folder
    except PluginError:
        folder = None
    if folder is None:
        raise HTTPException(404, "no game of that name has a browser module")
    return await ClientFiles(directory=folder).get_response(path, request.scope)


def _first_release_can_read(listing: dict[str, Any]) -> bool:
    """Whether the first release's SDK can parse a table. It ignores rules that it does not know."""
    if listing["game"] != DEFAULT_GAME:
        return False
    rules = as_rules(listing["rules"])
    return (rules.surrender, rules.hole_card) in _FIRST_RELEASE_SURRENDERS


def _as_json(value: object) -> Response:
    """A listing's keys depend on its game, so it is written as it is, and not through a model."""
    return Response(to_json(value), media_type="application/json")
