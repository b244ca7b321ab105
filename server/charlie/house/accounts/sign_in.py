"""Guests, registration and logging in."""

import secrets
from functools import partial

from sqlalchemy import Connection

from charlie.core.money import CENTS
from charlie.house.accounts.passwords import Passwords
from charlie.house.accounts.rates import RateLimitByKey, SocketCount, SolverBudget
from charlie.house.accounts.sessions import Sessions
from charlie.house.errors import Refused
from charlie.house.settings import Config
from charlie.store import accounts
from charlie.store.accounts import Account
from charlie.store.database import Database
from charlie.store.errors import NameTaken

SignedIn = tuple[Account, str]


class SignIn:
    """Signs people in, each with an account and a new token, and keeps visitors' limits."""

    def __init__(self, config: Config, database: Database) -> None:
        self._database = database
        self._stake_cents = config.house.bankroll * CENTS
        self._name_length = config.limits.name_length
        self._signups = RateLimitByKey(config.limits.signups_per_minute)
        self._passwords = Passwords(config.limits)
        self.sessions = Sessions(config.house, database)
        self.sockets = SocketCount(config.limits)
        self.solver = SolverBudget(config.limits)

    def close(self) -> None:
        self._passwords.close()
        self.sessions.close()

    async def admit_guest(self, name: str | None, address: str) -> SignedIn:
        self.check_name(name or "")
        self._count_signup(address)
        guest_name = name or f"Guest {secrets.randbelow(9000) + 1000}"

        def admit(connection: Connection) -> SignedIn:
            if name and accounts.is_registered(connection, name):
                raise NameTaken(
                    f"a registered player has the name {name!r}; log in, or pick another"
                )
            guest = accounts.create_guest(connection, guest_name, self._stake_cents)
            return guest, accounts.open_session(connection, guest.id)

        return await self._database.write(admit)

    async def register(self, name: str, password: str, token: str | None, address: str) -> SignedIn:
        """Register the guest who holds `token`, with its bankroll, or else a new account."""
        caller = None if token is None else await self.identify(token)
        guest = caller if caller and not caller.registered else None
        self.check_name(name)
        self._count_signup(address)
        password_hash = await self._passwords.hash(password)

        def enrol(connection: Connection) -> SignedIn:
            account = guest or accounts.create_guest(connection, name, self._stake_cents)
            account = accounts.register(connection, account.id, name, password_hash)
            return account, accounts.open_session(connection, account.id, token if guest else None)

        return await self._database.write(enrol)

    async def log_in(self, name: str, password: str, address: str) -> SignedIn:
        self._passwords.check_allowed(name, address)
        account = await self._database.read(partial(accounts.by_name, name=name))
        stored = account.password_hash if account else None
        await self._passwords.verify(name, password, stored, address)
        assert account is not None, "no password matches a missing account"
        token = await self._database.write(partial(accounts.open_session, account_id=account.id))
        return account, token

    async def identify(self, token: str) -> Account:
        return await self.sessions.identify(token)

    def check_name(self, name: str) -> None:
        if len(name) > self._name_length:
            raise Refused("bad_request", f"name: at most {self._name_length} characters")

    def _count_signup(self, address: str) -> None:
        if not self._signups.allows(address):
            raise Refused("rate_limited", "too many sign-ups from this address; wait a minute")
