"""A house's HTTP routes, and the way to its tables."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from ipaddress import ip_address
from typing import Any, Literal, Self, TypeVar
from urllib.parse import quote

import httpx
from pydantic import TypeAdapter

from charlie.blackjack.protocol.bodies import Lobby
from charlie.blackjack.protocol.messages import TableInfo
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import brief
from charlie.protocol.bodies import Refusal, Session
from charlie.protocol.messages import GameTableInfo, Listing, Player
from charlie.protocol.tournaments import TournamentStatus
from charlie_client.errors import TRY_AGAIN, ClientError, Refused, Unreachable, refusal
from charlie_client.game_table import GameConnection
from charlie_client.link import Address
from charlie_client.table import TableConnection

DEFAULT_URL = "http://127.0.0.1:8000"
_PAUSES_SECONDS = (0.5, 1, 2, 4, 8)

T = TypeVar("T")

# Making an adapter takes far longer than using it.
_adapter_for: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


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
            # The house closes a connection after five idle seconds, which a request must not race.
            limits=httpx.Limits(keepalive_expiry=1),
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
        return await patiently(lambda: self._call(Player, "POST", "/me/restake"))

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

    async def tournament(self, tournament_id: str) -> TournamentStatus:
        """A tournament's terms and standings, with this account's entry if it has one."""
        path = _tournament_path(tournament_id)
        return await patiently(lambda: self._call(TournamentStatus, "GET", path))

    async def new_tournament(self, **terms: Any) -> TournamentStatus:
        """Organise a tournament. The keys are those of `POST /tournaments`."""
        return await self._call(TournamentStatus, "POST", "/tournaments", terms)

    async def enter_tournament(
        self, tournament_id: str, name: str | None = None, *, bot: bool = True
    ) -> TournamentStatus:
        """Enter, or find this account's entry again. Play at the table `entry.table_id`."""
        path, body = f"{_tournament_path(tournament_id)}/entrants", {"name": name, "bot": bot}
        return await patiently(lambda: self._call(TournamentStatus, "POST", path, body))

    async def steer_tournament(
        self, tournament_id: str, step: Literal["start", "pause", "end"]
    ) -> TournamentStatus:
        """Start, pause or end a tournament that this account organises."""
        path = f"{_tournament_path(tournament_id)}/{step}"
        return await self._call(TournamentStatus, "POST", path)

    async def remove_entrant(self, tournament_id: str, number: int) -> TournamentStatus:
        path = f"{_tournament_path(tournament_id)}/entrants/{number}"
        return await self._call(TournamentStatus, "DELETE", path)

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
                answer: T = _adapter_for(kind).validate_json(response.content)
                return answer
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


async def patiently(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, and make it again for a while if the house says that it is busy."""
    for pause in _PAUSES_SECONDS:
        try:
            return await request()
        except Refused as refused:
            if refused.code not in TRY_AGAIN:
                raise
        await asyncio.sleep(pause)
    return await request()


def _tournament_path(tournament_id: str) -> str:
    if not re.fullmatch(r"[\w-]+", tournament_id):
        raise ClientError(f"a tournament's id is like t-0123abcdef, not {brief(tournament_id)}")
    return f"/tournaments/{quote(tournament_id)}"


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
