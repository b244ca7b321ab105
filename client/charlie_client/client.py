"""A house's HTTP routes, and the way to its tables."""

import asyncio
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx
from pydantic import TypeAdapter

from charlie.blackjack.protocol.bodies import Lobby
from charlie.blackjack.protocol.messages import TableInfo
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import brief
from charlie.protocol.bodies import Refusal, Session
from charlie.protocol.messages import GameTableInfo, Listing, Player
from charlie_client.errors import TRY_AGAIN, ClientError, Refused, Unreachable, refusal
from charlie_client.game_table import GameConnection
from charlie_client.link import Address
from charlie_client.table import TableConnection

DEFAULT_URL = "http://127.0.0.1:8000"
_RESTAKE_PAUSES_SECONDS = (0.5, 1, 2, 4, 8)

T = TypeVar("T")


@dataclass(slots=True)
class _GameLobby:
    tables: list[GameTableInfo]


class Client:
    """One account at one house. Use it with `async with`."""

    def __init__(self, url: str = DEFAULT_URL, token: str | None = None) -> None:
        address = _address(url)
        if token is not None and not (token.isascii() and token.isprintable()):
            raise ClientError("a token is plain ASCII text")
        self.url = str(address).rstrip("/").removesuffix("/api/v1")
        self.token = (token or "").strip() or None
        self._direct = _is_loopback(address.host)
        self._http = httpx.AsyncClient(
            base_url=f"{self.url}/api/v1",
            timeout=30,
            trust_env=not self._direct,
            # Going round a proxy must not also ignore SSL_CERT_FILE.
            verify=httpx.create_ssl_context() if address.scheme == "https" else True,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def guest(self, name: str | None = None) -> Player:
        """Become a new guest."""
        return await self._sign_in("/guests", name=name)

    async def register(self, name: str, password: str) -> Player:
        """Register. A guest keeps its bankroll."""
        return await self._sign_in("/accounts", name=name, password=password)

    async def login(self, name: str, password: str) -> Player:
        return await self._sign_in("/sessions", name=name, password=password)

    async def me(self) -> Player:
        return await self._call(Player, "GET", "/me")

    async def restake(self) -> Player:
        """Take a fresh stake, which is refused unless the player is broke."""
        for pause in _RESTAKE_PAUSES_SECONDS:
            try:
                return await self._call(Player, "POST", "/me/restake")
            except Refused as refused:
                if refused.code not in TRY_AGAIN:
                    raise
            await asyncio.sleep(pause)
        return await self._call(Player, "POST", "/me/restake")

    async def tables(self) -> list[TableInfo]:
        """The lobby's blackjack tables."""
        return (await self._call(Lobby, "GET", f"/tables?game={DEFAULT_GAME}")).tables

    async def game_tables(self, game: str) -> list[GameTableInfo]:
        """The lobby's tables of a guest game."""
        if game in (DEFAULT_GAME, "all"):
            raise ClientError("name one guest game; `tables` lists blackjack")
        return (await self._call(_GameLobby, "GET", f"/tables?game={quote(game, safe='')}")).tables

    async def game_at(self, table_id: str) -> str:
        """The name of the game that a table plays."""
        return (await self._call(Listing, "GET", f"/tables/{quote(table_id, safe='')}")).game

    def table(self, table_id: str, *, patience: float = 120) -> TableConnection:
        """A connection for `async with`. It gives up after `patience` seconds without the house."""
        return TableConnection(self._address_of(table_id, patience))

    def game_table(self, table_id: str, *, patience: float = 120) -> GameConnection:
        """The same as `table`, for a guest game."""
        return GameConnection(self._address_of(table_id, patience))

    def _address_of(self, table_id: str, patience: float) -> Address:
        base = f"ws{self.url.removeprefix('http')}/api/v1/tables"
        return Address(base, table_id, self.token, self._direct, patience)

    async def _sign_in(self, path: str, **body: str | None) -> Player:
        session = await self._call(Session, "POST", path, body)
        self.token = session.token
        return session

    async def _call(self, kind: type[T], method: str, path: str, body: Any = None) -> T:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            response = await self._http.request(method, path, json=body, headers=headers)
            if response.is_success:
                return TypeAdapter(kind).validate_json(response.content)
            problem = TypeAdapter(Refusal).validate_json(response.content).error
        except httpx.HTTPError as error:
            cause = str(error) or type(error).__name__
            raise Unreachable(
                f"no house answers at {self.url} ({cause}); `charlie serve` opens one"
            ) from None
        except ValueError:
            raise Unreachable(
                f"{self.url} does not answer like a Charlie house (HTTP {response.status_code})"
            ) from None
        if problem.code == "not_found":
            raise Unreachable(f"there is no house at {self.url}; check the URL's path")
        raise refusal(problem.code, problem.message)


def _address(url: str) -> httpx.URL:
    try:
        address = httpx.URL(url if "://" in url else f"http://{url}")
        scheme = {"ws": "http", "wss": "https"}.get(address.scheme, address.scheme)
        if scheme in ("http", "https") and address.host and 0 <= (address.port or 0) < 1 << 16:
            return address.copy_with(scheme=scheme, query=None, fragment=None)
    except (httpx.InvalidURL, ValueError):
        pass
    raise ClientError(f"a house's URL is like {DEFAULT_URL}, not {brief(url)}")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
