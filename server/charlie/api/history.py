"""Routes for the caller's own past rounds: of blackjack, or of the guest game in `?game=`."""

from collections.abc import AsyncIterator
from math import ceil
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Query
from fastapi.responses import StreamingResponse

from charlie.api.blackjack.past_rounds import History, TheHistory
from charlie.api.dependencies import Caller, TheHouse
from charlie.api.game_history import GameHistory
from charlie.blackjack.protocol.history import HistorySummary, RoundReplay, RoundsPage
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import brief
from charlie.house.accounts.rates import SolverBudget
from charlie.protocol.game_history import GameReplay, GameRoundsPage, GameSummary

router = APIRouter(prefix="/me")

_LARGEST_ID = 2**63 - 1


async def _history_of_game(
    house: TheHouse,
    blackjack: TheHistory,
    caller: Caller,
    game: Annotated[str, Query(max_length=80)] = DEFAULT_GAME,
) -> History | GameHistory:
    return blackjack if game == DEFAULT_GAME else await GameHistory.open(house, game, caller.id)


AnyHistory = Annotated[History | GameHistory, Depends(_history_of_game)]


@router.get("/rounds")
async def list_rounds(
    house: TheHouse,
    history: AnyHistory,
    caller: Caller,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
    before: Annotated[int | None, Query(ge=1, le=_LARGEST_ID)] = None,
    within_ms: Annotated[int | None, Query(ge=0, le=_LARGEST_ID)] = None,
) -> RoundsPage | GameRoundsPage:
    house.sign_in.solver.spend(caller.id, ceil(limit / 10) * SolverBudget.TEN_ROUNDS)
    return await history.page(caller.id, limit, before, within_ms)


@router.get("/rounds/{round_id}")
async def replay_round(
    house: TheHouse,
    history: AnyHistory,
    caller: Caller,
    round_id: Annotated[int, Path(ge=1, le=_LARGEST_ID)],
) -> RoundReplay | GameReplay:
    house.sign_in.solver.spend(caller.id, SolverBudget.TEN_ROUNDS)
    if replay := await history.replay(caller.id, round_id):
        return replay
    raise HTTPException(404, f"you have no round {round_id}")


@router.get("/summary")
async def summarise_rounds(
    house: TheHouse, history: AnyHistory, caller: Caller
) -> HistorySummary | GameSummary:
    house.sign_in.solver.spend(caller.id, SolverBudget.SUMMARY)
    return await history.summary(caller.id)


@router.get("/rounds.jsonl", response_class=StreamingResponse)
async def download_records(
    house: TheHouse, history: AnyHistory, caller: Caller
) -> StreamingResponse:
    if isinstance(history, GameHistory):
        # Unlike blackjack's records, each of these has to be played again.
        house.sign_in.solver.spend(caller.id, SolverBudget.DOWNLOAD)
    return _download(history.records(caller.id), "jsonl", "application/jsonl")


@router.get("/rounds.csv", response_class=StreamingResponse)
async def download_spreadsheet(
    house: TheHouse, history: AnyHistory, caller: Caller
) -> StreamingResponse:
    house.sign_in.solver.spend(caller.id, SolverBudget.DOWNLOAD)
    return _download(history.spreadsheet(caller.id), "csv", "text/csv")


@router.get("/rounds.{extension}", response_class=StreamingResponse)
async def download_games_own_format(
    house: TheHouse, history: AnyHistory, caller: Caller, extension: str
) -> StreamingResponse:
    if not isinstance(history, GameHistory) or extension != history.extension:
        raise HTTPException(404, f"this game's rounds do not come as {brief(extension)}")
    house.sign_in.solver.spend(caller.id, SolverBudget.DOWNLOAD)
    return _download(history.in_own_format(caller.id), extension, "text/plain")


def _download(text: AsyncIterator[str], extension: str, media_type: str) -> StreamingResponse:
    headers = {
        "Content-Disposition": f'attachment; filename="charlie-rounds.{extension}"',
        "Cache-Control": "no-store",
    }
    return StreamingResponse(text, headers=headers, media_type=media_type)
