"""Routes for the lobby and private tables."""

from fastapi import APIRouter

from charlie.api.dependencies import Caller, TheHouse
from charlie.protocol.bodies import Catalog, Lobby, NewTable
from charlie.protocol.messages import TableInfo

router = APIRouter()


@router.get("/tables")
async def list_tables(house: TheHouse) -> Lobby:
    return Lobby(house.floor.lobby())


@router.post("/tables")
async def open_private_table(
    house: TheHouse, caller: Caller, body: NewTable | None = None
) -> TableInfo:
    return (await house.floor.open_private(caller.id, body or NewTable())).table.info()


@router.get("/tables/{table_id}")
async def describe_table(house: TheHouse, table_id: str) -> TableInfo:
    return (await house.floor.dealer(table_id)).table.info()


@router.get("/catalog")
def describe_catalog(house: TheHouse) -> Catalog:
    return house.catalog()
