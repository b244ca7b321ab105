"""Guests, registration and logging in."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Connection

from charlie.game.money import CENTS
from charlie.house.errors import Refused
from charlie.house.rates import RateLimitByAddress
from charlie.house.settings import Config
from charlie.store import accounts
from charlie.store.accounts import Account
from charlie.store.database import Database

SignedIn = tuple[Account, str]


class Reception:
    """Each way in gives an account and a new token for it."""

    def __init__(self, config: Config, database: Database) -> None:
        self._database = database
        self._stake_cents = config.house.bankroll * CENTS
        self._signups = RateLimitByAddress(config.limits.signups_per_minute, 60)
        self._hasher = PasswordHasher()
        # A hash takes 64 MiB and tens of milliseconds, so they queue for a thread of their own.
        self._hashing = ThreadPoolExecutor(1, "argon2")

    def close(self) -> None:
        self._hashing.shutdown(wait=False, cancel_futures=True)

    async def admit_guest(self, name: str | None, address: str) -> SignedIn:
        self._count_signup(address)
        guest_name = name or f"Guest {secrets.randbelow(9000) + 1000}"

        def admit(connection: Connection) -> SignedIn:
            guest = accounts.create_guest(connection, guest_name, self._stake_cents)
            return guest, accounts.open_session(connection, guest.id)

        return await self._database.write(admit)

    async def register(
        self, name: str, password: str, guest: Account | None, address: str
    ) -> SignedIn:
        """Register a new account, or `guest` with its bankroll."""
        self._count_signup(address)
        loop = asyncio.get_running_loop()
        password_hash = await loop.run_in_executor(self._hashing, self._hasher.hash, password)

        def enrol(connection: Connection) -> SignedIn:
            account = guest or accounts.create_guest(connection, name, self._stake_cents)
            account = accounts.register(connection, account.id, name, password_hash)
            return account, accounts.open_session(connection, account.id)

        return await self._database.write(enrol)

    async def log_in(self, name: str, password: str) -> SignedIn:
        account = await self._database.read(partial(accounts.by_name, name=name))
        loop = asyncio.get_running_loop()
        if not account or not await loop.run_in_executor(
            self._hashing, self._matches, account, password
        ):
            raise Refused("bad_login", "the name or the password is wrong")
        token = await self._database.write(partial(accounts.open_session, account_id=account.id))
        return account, token

    async def log_out(self, token: str) -> None:
        await self._database.write(partial(accounts.close_session, token=token))

    async def identify(self, token: str) -> Account:
        if account := await self._database.read(partial(accounts.by_token, token=token)):
            return account
        raise Refused("bad_token", "that token is not valid; log in or come as a guest")

    def _matches(self, account: Account, password: str) -> bool:
        try:
            return self._hasher.verify(account.password_hash or "", password)
        except VerificationError:
            return False

    def _count_signup(self, address: str) -> None:
        if not self._signups.allows(address):
            raise Refused("rate_limited", "too many sign-ups from this address; wait a minute")
