"""What routes ask for: the house, and the player behind a request."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from charlie.house.accounts.rates import address_key
from charlie.house.errors import Refused
from charlie.house.house import House
from charlie.store.accounts import Account

_Credentials = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _house(connection: HTTPConnection) -> House:
    house: House = connection.app.state.house
    return house


TheHouse = Annotated[House, Depends(_house)]


async def _token(credentials: _Credentials) -> str:
    if credentials is None:
        raise Refused("bad_token", "send the header Authorization: Bearer TOKEN")
    return credentials.credentials


Token = Annotated[str, Depends(_token)]


async def _caller(house: TheHouse, token: Token) -> Account:
    return await house.sign_in.identify(token)


async def _token_if_any(credentials: _Credentials) -> str | None:
    return credentials.credentials if credentials else None


async def _address(request: Request) -> str:
    return address_key(request.client.host if request.client else "")


Caller = Annotated[Account, Depends(_caller)]
TokenIfAny = Annotated[str | None, Depends(_token_if_any)]
Address = Annotated[str, Depends(_address)]
