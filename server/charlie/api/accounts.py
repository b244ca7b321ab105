"""Routes for accounts and sessions."""

from dataclasses import asdict

from fastapi import APIRouter

from charlie.api.dependencies import Address, Caller, TheHouse, Token, TokenIfAny
from charlie.house.accounts.sign_in import SignedIn
from charlie.house.house import House
from charlie.protocol.bodies import Login, NewAccount, NewGuest, Session
from charlie.protocol.messages import Player

router = APIRouter()


@router.post("/guests")
async def create_guest(house: TheHouse, address: Address, body: NewGuest | None = None) -> Session:
    name = body.name if body else None
    return await _session(house, await house.sign_in.admit_guest(name, address))


@router.post("/accounts")
async def register(
    house: TheHouse, address: Address, token: TokenIfAny, body: NewAccount
) -> Session:
    signed_in = await house.sign_in.register(body.name, body.password, token, address)
    await house.show_name(signed_in[0])
    return await _session(house, signed_in)


@router.post("/sessions")
async def log_in(house: TheHouse, address: Address, body: Login) -> Session:
    return await _session(house, await house.sign_in.log_in(body.name, body.password, address))


@router.delete("/sessions/current", status_code=204)
async def log_out(house: TheHouse, token: Token, _caller: Caller) -> None:
    await house.sign_in.sessions.revoke(token)


@router.delete("/sessions", status_code=204)
async def log_out_everywhere(house: TheHouse, caller: Caller) -> None:
    await house.sign_in.sessions.revoke_all(caller.id)


@router.get("/me")
async def describe_caller(house: TheHouse, caller: Caller) -> Player:
    return await house.player_anywhere(caller)


@router.post("/me/restake")
async def take_fresh_stake(house: TheHouse, caller: Caller) -> Player:
    return house.player(await house.restake(caller.id))


async def _session(house: House, signed_in: SignedIn) -> Session:
    account, token = signed_in
    return Session(**asdict(await house.player_anywhere(account)), token=token)
