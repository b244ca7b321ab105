"""Routes for the lobby and private tables."""

from typing import Any

from fastapi import APIRouter, HTTPException, Response

from charlie.api.dependencies import Caller, TheHouse
from charlie.protocol.bodies import Catalog, Lobby, NewTable, OwnTables
from charlie.protocol.messages import TableInfo

router = APIRouter()


@router.get("/tables")
async def list_tables(house: TheHouse) -> Lobby:
    return Lobby(await house.tables.lobby())


@router.get("/me/tables")
async def list_own_tables(house: TheHouse, caller: Caller) -> OwnTables:
    return OwnTables(await house.tables.private_tables_of(caller.id))


@router.post("/tables")
async def open_private_table(
    house: TheHouse, caller: Caller, body: NewTable | None = None
) -> TableInfo:
    request = body or NewTable()
    await house.sign_in.allow_table(caller.id, request)
    return (await house.tables.open_private(caller.id, request)).table.info()


@router.get("/tables/{table_id}")
async def describe_table(house: TheHouse, table_id: str) -> TableInfo:
    return (await house.tables.dealer(table_id)).table.info()


@router.get("/tables/{table_id}/chart")
async def describe_chart(house: TheHouse, table_id: str) -> dict[str, Any]:
    table = (await house.tables.dealer(table_id)).table
    solved = table.plugins.solved or await house.background.game(table.config.rules)
    return solved.chart.to_dict()


@router.get("/tables/{table_id}/side-bets/{name}/view.js", include_in_schema=False)
async def serve_side_bet_view(house: TheHouse, table_id: str, name: str) -> Response:
    side_bet = (await house.tables.dealer(table_id)).table.plugins.side_bets.get(name)
    if side_bet is None or side_bet.module is None:
        raise HTTPException(404, "this table has no such view")
    return Response(side_bet.module, media_type="text/javascript")


@router.get("/catalog")
def describe_catalog(house: TheHouse) -> Catalog:
    return house.catalog()
