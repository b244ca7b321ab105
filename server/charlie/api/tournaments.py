"""Routes for tournaments."""

import asyncio
import io
from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Depends, Request, Response

from charlie.api.dependencies import Address, Caller, TheHouse, TokenIfAny
from charlie.blackjack.live.game import Blackjack
from charlie.blackjack.solver.cache import known_game
from charlie.house.accounts.rates import SolverBudget
from charlie.house.tournaments.terms import Terms
from charlie.protocol.bodies import NewEntry, NewTournament
from charlie.protocol.tournament_results import results_csv
from charlie.protocol.tournaments import OwnTournaments, State, TournamentStatus

router = APIRouter()

_STATE_AFTER: dict[str, State] = {"start": "running", "pause": "paused", "end": "finished"}


async def _origin(request: Request) -> str:
    return str(request.base_url).rstrip("/")


Origin = Annotated[str, Depends(_origin)]


@router.post("/tournaments")
async def create_tournament(
    house: TheHouse, caller: Caller, origin: Origin, body: NewTournament | None = None
) -> TournamentStatus:
    body = body or NewTournament()
    if "name" in body.model_fields_set:
        house.sign_in.check_name(body.name)
    terms = Terms.checked(body, house.registry)
    game = terms.game
    if isinstance(game, Blackjack) and not await asyncio.to_thread(known_game, game.terms.rules):
        house.sign_in.solver.spend(caller.id, SolverBudget.NEW_RULES)
    tournament_id = await house.tournaments.create(caller.id, terms, body.seed)
    return await house.tournaments.status(tournament_id, caller.id, origin)


@router.get("/me/tournaments")
async def list_own_tournaments(house: TheHouse, caller: Caller) -> OwnTournaments:
    return OwnTournaments(await house.tournaments.of_account(caller.id))


@router.get("/tournaments/{tournament_id}")
async def describe_tournament(
    house: TheHouse, token: TokenIfAny, origin: Origin, tournament_id: str, race: bool = False
) -> TournamentStatus:
    account_id = (await house.sign_in.identify(token)).id if token else None
    return await house.tournaments.status(tournament_id, account_id, origin, race=race)


@router.post("/tournaments/{tournament_id}/entrants")
async def enter_tournament(
    house: TheHouse,
    caller: Caller,
    origin: Origin,
    tournament_id: str,
    body: NewEntry | None = None,
) -> TournamentStatus:
    body = body or NewEntry()
    house.sign_in.check_name(body.name or "")
    await house.tournaments.enter(tournament_id, caller.id, body.name or caller.name, body.bot)
    return await house.tournaments.status(tournament_id, caller.id, origin)


@router.delete("/tournaments/{tournament_id}/entrants/{number}")
async def remove_entrant(
    house: TheHouse, caller: Caller, origin: Origin, tournament_id: str, number: int
) -> TournamentStatus:
    await house.tournaments.remove(tournament_id, caller.id, number)
    return await house.tournaments.status(tournament_id, caller.id, origin)


@router.post("/tournaments/{tournament_id}/{step}")
async def steer_tournament(
    house: TheHouse,
    caller: Caller,
    origin: Origin,
    tournament_id: str,
    step: Literal["start", "pause", "end"],
) -> TournamentStatus:
    await house.tournaments.change_state(tournament_id, caller.id, _STATE_AFTER[step])
    return await house.tournaments.status(tournament_id, caller.id, origin)


@router.get("/tournaments/{tournament_id}/results.csv", response_class=Response)
async def download_results(house: TheHouse, origin: Origin, tournament_id: str) -> Response:
    status = await house.tournaments.status(tournament_id, None, origin)
    return _download(results_csv(status), "text/csv", f"{status.id}.csv")


@router.get("/tournaments/{tournament_id}/entrants/{number}/rounds.jsonl", response_class=Response)
async def download_rounds(
    house: TheHouse, address: Address, tournament_id: str, number: int
) -> Response:
    house.sign_in.solver.spend(address, SolverBudget.SUMMARY)
    records = await house.tournaments.records_of(tournament_id, number)
    text = "".join(f"{record}\n" for record in records)
    return _download(text.encode(), "application/jsonl", f"{tournament_id}-{number}.jsonl")


@router.get("/tournaments/{tournament_id}/code.svg", response_class=Response)
async def draw_join_code(house: TheHouse, origin: Origin, tournament_id: str) -> Response:
    status, picture = await house.tournaments.status(tournament_id, None, origin), io.BytesIO()
    segno.make_qr(status.join_url, error="m").save(picture, "svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


def _download(content: bytes, media_type: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=headers)
