"""Hashing passwords, and limiting guesses at them."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from charlie.house.accounts.rates import RateLimitByKey
from charlie.house.errors import Refused
from charlie.house.settings import Limits
from charlie.store.accounts import login_of


class Passwords:
    """Hashes and verifies passwords.

    A hash takes 64 MiB and tens of milliseconds, so they queue for a thread of their own.
    """

    def __init__(self, limits: Limits) -> None:
        self._hasher = PasswordHasher()
        self._thread = ThreadPoolExecutor(1, "argon2")
        self._lock = asyncio.Lock()
        self._places = limits.waiting_passwords
        self._by_name = RateLimitByKey(limits.failed_logins_per_minute)
        self._by_address = RateLimitByKey(limits.failed_logins_per_address_per_minute)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def hash(self, password: str) -> str:
        async with self._turn():
            return await asyncio.wrap_future(self._thread.submit(self._hasher.hash, password))

    def check_allowed(self, name: str, address: str, failures: int = 0) -> None:
        """Refuse a login that is past its failures, and otherwise count `failures` more."""
        if not self._by_name.allows((address, login_of(name)), failures):
            raise Refused("rate_limited", "too many failed logins for this name; wait a minute")
        if not self._by_address.allows(address, failures):
            raise Refused("rate_limited", "too many failed logins from this address; wait a minute")

    async def verify(self, name: str, password: str, stored: str | None, address: str) -> None:
        if stored:
            async with self._turn():
                # Guesses that were sent together have been failing while this one waited.
                self.check_allowed(name, address)
                with suppress(VerificationError):
                    check = self._thread.submit(self._hasher.verify, stored, password)
                    await asyncio.wrap_future(check)
                    return
        self.check_allowed(name, address, failures=1)
        raise Refused("bad_login", "the name or the password is wrong")

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        if not self._places:
            raise Refused("unavailable", "too many people are logging in; try again shortly")
        self._places -= 1
        try:
            async with self._lock:
                yield
        finally:
            self._places += 1
