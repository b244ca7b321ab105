"""Routes for the caller's own past rounds."""

from collections.abc import AsyncIterator
from math import ceil
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Query
from fastapi.responses import StreamingResponse

from charlie.api.blackjack.past_rounds import TheHistory
from charlie.api.dependencies import Caller, TheHouse
from charlie.blackjack.protocol.history import HistorySummary, RoundReplay, RoundsPage
from charlie.house.accounts.rates import SolverBudget

router = APIRouter(prefix="/me")

_LARGEST_ID = 2**63 - 1


@router.get("/rounds")
async def list_rounds(
    house: TheHouse,
    history: TheHistory,
    caller: Caller,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
    before: Annotated[int | None, Query(ge=1, le=_LARGEST_ID)] = None,
    within_ms: Annotated[int | None, Query(ge=0, le=_LARGEST_ID)] = None,
) -> RoundsPage:
    house.sign_in.solver.spend(caller.id, ceil(limit / 10) * SolverBudget.TEN_ROUNDS)
    return await history.page(caller.id, limit, before, within_ms)


@router.get("/rounds/{round_id}")
async def replay_round(
    house: TheHouse,
    history: TheHistory,
    caller: Caller,
    round_id: Annotated[int, Path(ge=1, le=_LARGEST_ID)],
) -> RoundReplay:
    house.sign_in.solver.spend(caller.id, SolverBudget.TEN_ROUNDS)
    if replay := await history.replay(caller.id, round_id):
        return replay
    raise HTTPException(404, f"you have no round {round_id}")


@router.get("/summary")
async def summarise_rounds(house: TheHouse, history: TheHistory, caller: Caller) -> HistorySummary:
    house.sign_in.solver.spend(caller.id, SolverBudget.SUMMARY)
    return await history.summary(caller.id)


@router.get("/rounds.jsonl", response_class=StreamingResponse)
async def download_records(history: TheHistory, caller: Caller) -> StreamingResponse:
    return _download(history.records(caller.id), "jsonl", "application/jsonl")


@router.get("/rounds.csv", response_class=StreamingResponse)
async def download_spreadsheet(
    house: TheHouse, history: TheHistory, caller: Caller
) -> StreamingResponse:
    house.sign_in.solver.spend(caller.id, SolverBudget.DOWNLOAD)
    return _download(history.spreadsheet(caller.id), "csv", "text/csv")


def _download(text: AsyncIterator[str], extension: str, media_type: str) -> StreamingResponse:
    headers = {
        "Content-Disposition": f'attachment; filename="charlie-rounds.{extension}"',
        "Cache-Control": "no-store",
    }
    return StreamingResponse(text, headers=headers, media_type=media_type)
