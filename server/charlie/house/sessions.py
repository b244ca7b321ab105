"""Tokens: whose they are, when they lapse, and which open sockets depend on them."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from charlie.house.errors import Refused
from charlie.house.settings import HouseSettings
from charlie.store import accounts
from charlie.store.accounts import Account, StoredSession
from charlie.store.database import Database
from charlie.store.errors import StoreUnavailable
from charlie.store.schema import now

log = logging.getLogger(__name__)

_DAY_MS = 86_400_000
_REVIEW_SECONDS = 20
_QUERY_SIZE = 500
# Renewing is a write, so it waits until this share of a session's life has passed.
_RENEW_AFTER = 0.01


@dataclass(slots=True, eq=False)
class Watch:
    """A socket's hold on a session. The socket sets `used`; `end` is called with the refusal."""

    end: Callable[[Refused], object]
    digest: str = ""
    account_id: str = ""
    used: bool = False


class Sessions:
    """A session lapses when it has gone unused for its whole life."""

    def __init__(self, house: HouseSettings, database: Database) -> None:
        self._database = database
        self._registered_ms = house.session_days * _DAY_MS
        self._guest_ms = house.guest_session_days * _DAY_MS
        quarter_life_seconds = min(self._registered_ms, self._guest_ms) / 4000
        self._review_seconds = max(min(_REVIEW_SECONDS, quarter_life_seconds), 0.1)
        self._watches: set[Watch] = set()
        self._reviewer: asyncio.Task[None] | None = None

    def close(self) -> None:
        if self._reviewer:
            self._reviewer.cancel()

    async def identify(self, token: str) -> Account:
        digest = accounts.digest_of(token)
        session = (await self._valid([digest])).get(digest)
        if session is None:
            raise Refused("bad_token", "that token is not valid; log in or come as a guest")
        if self._age(session) > _RENEW_AFTER:
            await self._renew([digest])
        return session.account

    async def revoke(self, token: str) -> None:
        await self._database.write(partial(accounts.close_session, token=token))
        digest = accounts.digest_of(token)
        self._end([watch for watch in self._watches if watch.digest == digest])

    async def revoke_all(self, account_id: str) -> None:
        await self._database.write(partial(accounts.close_sessions, account_id=account_id))
        self._end([watch for watch in self._watches if watch.account_id == account_id])

    async def watch(self, watch: Watch, token: str) -> Account:
        """Identify a socket, and end it when its session ends. `forget` undoes this."""
        watch.digest = accounts.digest_of(token)
        self._watches.add(watch)
        self._reviewer = self._reviewer or asyncio.create_task(self._keep_reviewing())
        account = await self.identify(token)
        watch.account_id = account.id
        return account

    def forget(self, watch: Watch) -> None:
        self._watches.discard(watch)

    async def _keep_reviewing(self) -> None:
        """Notice what lapsed, or was revoked through another node."""
        while True:
            await asyncio.sleep(self._review_seconds)
            watches = list(self._watches)
            try:
                for start in range(0, len(watches), _QUERY_SIZE):
                    await self._review(watches[start : start + _QUERY_SIZE])
            except StoreUnavailable:
                continue
            except Exception:
                log.exception("the open sessions could not be reviewed")

    async def _review(self, watches: list[Watch]) -> None:
        valid = await self._valid([watch.digest for watch in watches])
        self._end([watch for watch in watches if watch.digest not in valid])
        ageing = {digest for digest, session in valid.items() if self._age(session) > _RENEW_AFTER}
        if due := [watch for watch in watches if watch.used and watch.digest in ageing]:
            for watch in due:
                watch.used = False
            await self._renew([watch.digest for watch in due])

    async def _valid(self, digests: list[str]) -> dict[str, StoredSession]:
        found = await self._database.read(partial(accounts.sessions_by_digest, digests=digests))
        return {digest: session for digest, session in found.items() if self._age(session) < 1}

    async def _renew(self, digests: list[str]) -> None:
        # A full disk must not turn away someone who only wants to look.
        with suppress(StoreUnavailable):
            await self._database.write(partial(accounts.renew_sessions, digests=digests))

    def _age(self, session: StoredSession) -> float:
        """The share of its life that has passed."""
        life_ms = self._registered_ms if session.account.registered else self._guest_ms
        return (now() - session.renewed_at) / life_ms

    def _end(self, watches: list[Watch]) -> None:
        for watch in watches:
            watch.end(Refused("bad_token", "this session has ended; log in again"))
