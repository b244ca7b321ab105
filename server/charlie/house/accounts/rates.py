"""Limits on rates, on solver work and on open sockets."""

import time
from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from charlie.house.errors import Refused
from charlie.house.settings import Limits

_MOST_KEYS = 50_000


class RateLimit:
    """A token bucket: `count` at once, refilled over `seconds`. A count of 0 is no limit."""

    __slots__ = ("_at", "_burst", "_per_second", "_tokens")

    def __init__(self, count: float, seconds: float) -> None:
        self._per_second = count / seconds
        self._tokens = self._burst = max(count, 1)
        self._at = time.monotonic()

    def allows(self, cost: float = 1) -> bool:
        """Whether an action may go ahead now.

        Pay `cost` if a token is left. A debt is paid off before the next is allowed.
        """
        if not self._per_second:
            return True
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._at) * self._per_second)
        self._at = now
        if self._tokens < 1:
            return False
        self._tokens -= cost
        return True


class RateLimitByKey:
    """A rate limit a minute for each key. The keys longest unused are forgotten first."""

    def __init__(self, per_minute: float) -> None:
        self._per_minute = per_minute
        self._buckets: OrderedDict[Hashable, RateLimit] = OrderedDict()

    def allows(self, key: Hashable, cost: float = 1) -> bool:
        """Whether an action may go ahead now."""

        if not self._per_minute:
            return True
        bucket = self._buckets.pop(key, None) or RateLimit(self._per_minute, 60)
        self._buckets[key] = bucket
        if len(self._buckets) > _MOST_KEYS:
            self._buckets.popitem(last=False)
        return bucket.allows(cost)


class SolverBudget:
    """A limit on each player's or address's solver work, in units of one piece of advice."""

    ADVICE = 1
    DRILL = 5
    TEN_ROUNDS = 1
    SUMMARY = 50
    DOWNLOAD = 300
    NEW_RULES = 1000

    def __init__(self, limits: Limits) -> None:
        per_minute = limits.solver_work_per_minute
        if per_minute is None:
            # Room for advice on every message that a connection may send, and as much again.
            rate = limits.messages_per_second
            per_minute = 2 * 60 * max(rate, 50) if rate else 0
        self._rate = RateLimitByKey(per_minute)

    def spend(self, payer: str, cost: int) -> None:
        if not self._rate.allows(payer, cost):
            raise Refused("rate_limited", "too much was asked of the solver; wait a little")


class SocketCount:
    """The open sockets, in all and from each address."""

    def __init__(self, limits: Limits) -> None:
        self.total = 0
        self._limits = limits
        self._exempt = [ip_network(text, strict=False) for text in limits.exempt_addresses]
        self._by_address: Counter[str] = Counter()

    @contextmanager
    def holding(self, host: str) -> Iterator[None]:
        address, most = address_key(host), self._limits.connections_per_address
        if 0 < self._limits.connections <= self.total:
            raise Refused("unavailable", "the house has all the connections it can take")
        if 0 < most <= self._by_address[address] and not self._is_exempt(host):
            raise Refused("rate_limited", f"an address may have at most {most} connections")
        self.total += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            self.total -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def _is_exempt(self, host: str) -> bool:
        address = _parsed(host)
        return address is not None and any(address in network for network in self._exempt)


def address_key(host: str) -> str:
    """What counts as one address. An IPv6 subscriber has a whole /64 to choose from."""
    address = _parsed(host)
    if isinstance(address, IPv6Address):
        return f"{IPv6Address(int(address) >> 64 << 64)}/64"
    return str(address or host[:64])


def _parsed(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
