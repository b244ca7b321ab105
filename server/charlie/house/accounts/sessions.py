"""Tokens: whose they are, when they lapse, and which open sockets depend on them."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from charlie.house.errors import Refused
from charlie.house.periodic import every
from charlie.house.settings import HouseSettings
from charlie.store import accounts
from charlie.store.accounts import Account, StoredSession
from charlie.store.database import Database
from charlie.store.errors import StoreUnavailable
from charlie.store.schema import DAY_MS, now

_REVIEW_SECONDS = 20
_REVOCATION_SECONDS = 1
_QUERY_SIZE = 500
# Renewing is a write, so it waits until this share of a session's life has passed.
_RENEW_AFTER = 0.01


@dataclass(slots=True, eq=False)
class Watch:
    """An open socket's link to its session.

    The socket sets `used`; `end` is called with the refusal.
    """

    end: Callable[[Refused], object]
    digest: str = ""
    account_id: str = ""
    used: bool = False


class Sessions:
    """Looks tokens up, and ends them.

    A session lapses when it has gone unused for its whole life.
    """

    def __init__(self, house: HouseSettings, database: Database) -> None:
        self._database = database
        self._registered_ms = math.ceil(house.session_days * DAY_MS)
        self._guest_ms = math.ceil(house.guest_session_days * DAY_MS)
        quarter_life_seconds = min(self._registered_ms, self._guest_ms) / 4000
        self._review_seconds = max(min(_REVIEW_SECONDS, quarter_life_seconds), 0.1)
        self._watches: set[Watch] = set()
        self._reviewers: list[asyncio.Task[None]] = []

    def close(self) -> None:
        for reviewer in self._reviewers:
            reviewer.cancel()

    async def identify(self, token: str) -> Account:
        digest = accounts.digest_of(token)
        session = (await self._valid([digest])).get(digest)
        if session is None:
            raise Refused("bad_token", "that token is not valid; log in or come as a guest")
        if self._age(session) > _RENEW_AFTER:
            await self._renew([digest])
        return session.account

    async def revoke(self, token: str) -> None:
        """End a valid token, and the guest's token that it was registered with."""
        digests = accounts.digests_ended_with(token)
        await self._database.write(partial(accounts.delete_sessions, digests=digests))
        self._end([watch for watch in self._watches if watch.digest in digests])

    async def revoke_all(self, account_id: str) -> None:
        await self._database.write(partial(accounts.close_sessions, account_id=account_id))
        self._end([watch for watch in self._watches if watch.account_id == account_id])

    async def watch(self, watch: Watch, token: str) -> Account:
        """Identify a socket, and end it when its session ends. `forget` undoes this."""
        watch.digest = accounts.digest_of(token)
        self._watches.add(watch)
        self._reviewers = self._reviewers or self._start_reviewers()
        account = await self.identify(token)
        watch.account_id = account.id
        return account

    def forget(self, watch: Watch) -> None:
        self._watches.discard(watch)

    async def purge(self) -> None:
        """Delete the lapsed sessions, in writes too short to hold up a round."""
        lives = self._registered_ms, self._guest_ms
        while digests := await self._database.read(
            lambda db: accounts.lapsed_sessions(db, *lives, _QUERY_SIZE)
        ):
            await self._database.write(partial(accounts.delete_sessions, digests=digests))

    def _start_reviewers(self) -> list[asyncio.Task[None]]:
        reviews = [every(self._review_seconds, self._review_all)]
        if self._database.shared:
            reviews.append(every(_REVOCATION_SECONDS, self._end_revoked))
        return [asyncio.create_task(review) for review in reviews]

    async def _end_revoked(self) -> None:
        """End the sockets whose sessions were revoked through another node."""
        if digests := [watch.digest for watch in self._watches]:
            closed = await self._database.read(partial(accounts.closed_sessions, digests=digests))
            self._end([watch for watch in self._watches if watch.digest in closed])

    async def _review_all(self) -> None:
        """End what has lapsed, and renew what is in use."""
        watches = list(self._watches)
        for start in range(0, len(watches), _QUERY_SIZE):
            await self._review(watches[start : start + _QUERY_SIZE])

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
        """The share of a session's life that has passed."""
        life_ms = self._registered_ms if session.account.registered else self._guest_ms
        return (now() - session.renewed_at) / life_ms

    def _end(self, watches: list[Watch]) -> None:
        for watch in watches:
            watch.end(Refused("bad_token", "this session has ended; log in again"))
